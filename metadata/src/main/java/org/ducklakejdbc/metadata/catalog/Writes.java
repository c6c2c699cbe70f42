package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.ducklakejdbc.metadata.DateTimeText;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.jspecify.annotations.Nullable;

/** The statements of one catalog transaction, gathered so that they take few round trips. */
final class Writes {
  /** Below the limits of SQLite (32,766) and PostgreSQL (65,535). */
  private static final int MAX_PARAMETERS = 30_000;

  private static final int MOST_SINGLE_ROWS = 50;

  private record Step(String sql, List<@Nullable Object> arguments) {}

  private record OtherRows(UnaryOperator<String> source, List<List<@Nullable Object>> rows) {}

  private final Map<String, OtherRows> otherRows = new LinkedHashMap<>();
  private final FormatVersion version;
  private final List<Step> steps = new ArrayList<>();
  private final Map<CatalogTable, List<List<@Nullable Object>>> rows =
      new EnumMap<>(CatalogTable.class);

  Writes(FormatVersion version) {
    this.version = version;
  }

  /** Adds a row. Values for columns that this format version lacks are left out. */
  void insert(CatalogTable table, @Nullable Object... values) {
    int width = table.fields(version).size();
    rows.computeIfAbsent(table, key -> new ArrayList<>())
        .add(Arrays.asList(values).subList(0, width));
  }

  /** Adds a statement that ends in a condition on some ids, if there are any. */
  void executeFor(String start, String idColumn, List<Long> ids) {
    CatalogConnection.amongParts(idColumn, ids).forEach(condition -> execute(start + condition));
  }

  /** Ends the rows of a table that are still open and have this id. */
  void end(String rows, String idColumn, long id, long snapshotId) {
    execute(
        "UPDATE {"
            + rows
            + "} SET end_snapshot = ? WHERE end_snapshot IS NULL AND "
            + idColumn
            + " = ?",
        snapshotId,
        id);
  }

  /** Adds a statement. It runs before the inserted rows exist, so it changes old rows only. */
  void execute(String sql, @Nullable Object... arguments) {
    steps.add(new Step(sql, Arrays.asList(arguments)));
  }

  /**
   * Adds rows to a table that has no fixed name. {@code source} turns a VALUES list into what an
   * INSERT reads.
   */
  void insertInto(String table, List<List<@Nullable Object>> values, UnaryOperator<String> source) {
    otherRows
        .computeIfAbsent(table, key -> new OtherRows(source, new ArrayList<>()))
        .rows
        .addAll(values);
  }

  /** Runs all statements, and commits. */
  void commit(CatalogConnection connection) throws SQLException {
    List<Step> all = new ArrayList<>();
    // First, because its primary key is the only lock that other clients respect.
    addInserts(CatalogTable.SNAPSHOT, connection.dialect(), all);
    all.addAll(steps);
    for (CatalogTable table : CatalogTable.values()) {
      addInserts(table, connection.dialect(), all);
    }
    otherRows.forEach((table, other) -> addInserts(table, other.rows, other.source, all));

    StringJoiner sql = new StringJoiner(";");
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Step step : all) {
      boolean joins =
          connection.dialect().pipelines()
              && arguments.size() + step.arguments.size() <= MAX_PARAMETERS;
      if (sql.length() > 0 && !joins) {
        connection.execute(sql.toString(), arguments);
        sql = new StringJoiner(";");
        arguments.clear();
      }
      sql.add(step.sql);
      arguments.addAll(step.arguments);
    }
    connection.commit(sql.toString(), arguments);
  }

  private void addInserts(CatalogTable table, Dialect dialect, List<Step> all) {
    List<List<@Nullable Object>> pending = rows.remove(table);
    if (pending == null) {
      return;
    }
    String name = "{" + Names.fold(table.name()) + "}";
    if (pending.size() <= MOST_SINGLE_ROWS || !dialect.prefersLists()) {
      addInserts(name, pending, UnaryOperator.identity(), all);
      return;
    }
    List<@Nullable Object> lists = new ArrayList<>();
    for (int column = 0; column < pending.get(0).size(); column++) {
      StringJoiner list = new StringJoiner(",", "[", "]");
      for (List<@Nullable Object> row : pending) {
        Object value = row.get(column);
        list.add(
            Quote.nestedText(
                value instanceof Instant instant
                    ? DateTimeText.format(instant)
                    : Objects.toString(value, null)));
      }
      lists.add(list.toString());
    }
    all.add(
        new Step(
            "INSERT INTO "
                + name
                + " SELECT "
                + String.join(
                    ", ", Collections.nCopies(lists.size(), "unnest(CAST(? AS VARCHAR[]))")),
            lists));
  }

  private static void addInserts(
      String table,
      List<List<@Nullable Object>> pending,
      UnaryOperator<String> source,
      List<Step> all) {
    int width = pending.get(0).size();
    String placeholders = "(" + String.join(",", Collections.nCopies(width, "?")) + ")";
    int rowsPerStatement = MAX_PARAMETERS / width;
    for (int start = 0; start < pending.size(); start += rowsPerStatement) {
      List<List<@Nullable Object>> part =
          pending.subList(start, Math.min(pending.size(), start + rowsPerStatement));
      List<@Nullable Object> arguments = new ArrayList<>();
      part.forEach(arguments::addAll);
      all.add(
          new Step(
              "INSERT INTO "
                  + table
                  + " "
                  + source.apply(
                      "VALUES " + String.join(",", Collections.nCopies(part.size(), placeholders))),
              arguments));
    }
  }
}
