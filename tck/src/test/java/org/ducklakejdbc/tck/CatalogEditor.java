package org.ducklakejdbc.tck;

import static org.ducklakejdbc.tck.harness.Sql.literal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;

/** Changes a catalog by hand, as another client would. Every call closes the lake's connections. */
public record CatalogEditor(Lake lake) {
  private static final String LATEST = "(SELECT max(snapshot_id) FROM ducklake_snapshot)";

  String version() throws SQLException {
    return value("SELECT value FROM ducklake_metadata WHERE \"key\" = 'version'");
  }

  void setVersion(String version) throws SQLException {
    lake.editCatalog(
        "UPDATE ducklake_metadata SET value = " + literal(version) + " WHERE \"key\" = 'version'");
  }

  /** Gives snapshots 0, 1 and so on these times. */
  public void setSnapshotTimes(String... times) throws SQLException {
    List<String> updates = new ArrayList<>();
    for (String time : times) {
      updates.add(
          "UPDATE ducklake_snapshot SET snapshot_time = %s WHERE snapshot_id = %d"
              .formatted(
                  literal(lake.kind() == CatalogKind.MARIADB ? inUtc(time) : time),
                  updates.size()));
    }
    lake.editCatalog(updates.toArray(String[]::new));
  }

  long tableId(String table) throws SQLException {
    return number("SELECT table_id FROM ducklake_table WHERE table_name = " + literal(table));
  }

  /** Adds a snapshot that changes a table's data and takes one file id. Returns its id. */
  long commitData(String token, String table) throws SQLException {
    commit(token + ":" + tableId(table), 0, 1);
    return number("SELECT " + LATEST);
  }

  /** Adds a column in a new snapshot; {@code defaultSql} is a string literal or NULL. */
  void addColumn(String table, String name, String type, String defaultSql) throws SQLException {
    long tableId = commitAlter(table);
    long id = number("SELECT max(column_id) + 1 FROM ducklake_column WHERE table_id = " + tableId);
    lake.editCatalog(
        """
        INSERT INTO ducklake_column VALUES
          (%d, %s, NULL, %d, %d, %s, %s, %s, coalesce(%s, 'NULL'), true, NULL, 'literal', 'duckdb')
        """
            .formatted(
                id, LATEST, tableId, id, literal(name), literal(type), defaultSql, defaultSql));
  }

  /** Gives a column another type and default for new rows, in a new snapshot. */
  void alterColumn(String table, String name, String type, String defaultValue)
      throws SQLException {
    String column = "table_id = " + commitAlter(table) + " AND column_name = " + literal(name);
    lake.editCatalog(
        "UPDATE ducklake_column SET end_snapshot = %s WHERE %s AND end_snapshot IS NULL"
            .formatted(LATEST, column),
        """
        INSERT INTO ducklake_column
        SELECT column_id, end_snapshot, NULL, table_id, column_order, column_name, %s,
          initial_default, %s, nulls_allowed, parent_column, default_value_type,
          default_value_dialect
        FROM ducklake_column WHERE %s AND end_snapshot = %s
        """
            .formatted(literal(type), literal(defaultValue), column, LATEST));
  }

  /**
   * Registers a delete file for the only data file of a lake of format 1.0.
   *
   * @param partialMax the last snapshot that the file spans, or null
   */
  void addDeleteFile(Path file, String format, long count, long beginSnapshot, Long partialMax)
      throws IOException, SQLException {
    lake.editCatalog(
        """
        INSERT INTO ducklake_delete_file
        SELECT (SELECT max(next_file_id) - 1 FROM ducklake_snapshot), table_id, %d, NULL,
          data_file_id, %s, false, %s, %d, %d, NULL, NULL, %s
        FROM ducklake_data_file
        """
            .formatted(
                beginSnapshot,
                literal(file),
                literal(format),
                count,
                Files.size(file),
                partialMax));
  }

  /** Inlines rows, each given as SQL values, into an empty table of a lake of format 1.1. */
  void inline(String table, String columns, String... rows) throws SQLException {
    long tableId = tableId(table);
    long snapshot = commitData("inlined_insert", table);
    long version = number("SELECT max(schema_version) FROM ducklake_snapshot");
    String inlined = "ducklake_inlined_data_" + tableId + "_" + version;
    lake.editCatalog(
        "DROP TABLE IF EXISTS " + inlined,
        """
        CREATE TABLE %s (_ducklake_row_id BIGINT, _ducklake_begin_snapshot BIGINT,
          _ducklake_end_snapshot BIGINT, %s)
        """
            .formatted(inlined, columns),
        "DELETE FROM ducklake_inlined_data_tables WHERE table_id = " + tableId,
        "INSERT INTO ducklake_inlined_data_tables VALUES (%d, %s, %d)"
            .formatted(tableId, literal(inlined), version),
        "INSERT INTO ducklake_table_stats VALUES (%d, %d, %d, 0)"
            .formatted(tableId, rows.length, rows.length));
    for (int i = 0; i < rows.length; i++) {
      lake.editCatalog(
          "INSERT INTO %s VALUES (%d, %d, NULL, %s)".formatted(inlined, i, snapshot, rows[i]));
    }
  }

  private long commitAlter(String table) throws SQLException {
    long tableId = tableId(table);
    commit("altered_table:" + tableId, 1, 0);
    lake.editCatalog(
        """
        INSERT INTO ducklake_schema_versions
        SELECT snapshot_id, schema_version, %d FROM ducklake_snapshot WHERE snapshot_id = %s
        """
            .formatted(tableId, LATEST));
    return tableId;
  }

  private void commit(String changes, int schemaVersions, int fileIds) throws SQLException {
    lake.editCatalog(
        """
        INSERT INTO ducklake_snapshot
        SELECT snapshot_id + 1, snapshot_time, schema_version + %d, next_catalog_id,
          next_file_id + %d
        FROM ducklake_snapshot WHERE snapshot_id = %s
        """
            .formatted(schemaVersions, fileIds, LATEST),
        "INSERT INTO ducklake_snapshot_changes VALUES (%s, %s, NULL, NULL, NULL)"
            .formatted(LATEST, literal(changes)));
  }

  private long number(String sql) throws SQLException {
    return Long.parseLong(value(sql));
  }

  private String value(String sql) throws SQLException {
    return lake.catalogRows(sql).get(0);
  }

  private static LocalDateTime inUtc(String time) {
    return OffsetDateTime.parse(time.replace(' ', 'T'))
        .withOffsetSameInstant(ZoneOffset.UTC)
        .toLocalDateTime();
  }
}
