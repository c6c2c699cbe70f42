package org.ducklakejdbc.clients.benchmark;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.Sql;

/** A connection as one client's users would use it. */
interface Session extends AutoCloseable {
  long count(String table) throws SQLException;

  /** Lists the tables of the schema, and then each one's columns, as {@code table.column}. */
  List<String> browse() throws SQLException;

  String lookUp(long id) throws SQLException;

  /** Reads all events into objects, and gives their checksum. */
  long fetch() throws SQLException;

  /** Commits {@link Event#range} to the inbox as one batch, and gives the rows reported. */
  int insert(int rows) throws SQLException;

  @Override
  void close() throws SQLException;

  /** No client has a way of its own to do this. */
  static List<String> browse(DatabaseMetaData metadata) throws SQLException {
    String catalog = metadata.getConnection().getCatalog();
    List<String> columns = new ArrayList<>();
    for (String table :
        Sql.read(
            metadata.getTables(catalog, "main", "%", null), row -> row.getString("TABLE_NAME"))) {
      columns.addAll(
          Sql.read(
              metadata.getColumns(catalog, "main", table, "%"),
              row -> table + "." + row.getString("COLUMN_NAME")));
    }
    return columns;
  }
}
