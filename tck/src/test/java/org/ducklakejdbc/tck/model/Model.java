package org.ducklakejdbc.tck.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ducklakejdbc.tck.harness.Sql;

/** A lake and a plain DuckDB table that take the same steps, and must agree after each. */
final class Model {
  private static final String ROWS = "SELECT COLUMNS(*)::VARCHAR FROM t %s ORDER BY t.id";

  private final Connection lake;
  private final Connection oracle;
  private final List<String> story = new ArrayList<>();

  /** The oracle has no savepoints, so it rolls back and repeats the steps before one. */
  private final List<String> uncommitted = new ArrayList<>();

  private final List<Integer> savepoints = new ArrayList<>();
  private final Map<Long, List<String>> past = new LinkedHashMap<>();
  private Map<String, String> rowIds = Map.of();
  private boolean inTransaction;

  Model(Connection lake, Connection oracle) {
    this.lake = lake;
    this.oracle = oracle;
  }

  String story() {
    return String.join(";\n", story);
  }

  List<History.Column> columns() throws SQLException {
    return Sql.query(
        oracle,
        "SELECT column_name, column_type FROM (DESCRIBE t) WHERE column_name <> 'id'",
        row -> new History.Column(row.getString(1), row.getString(2)));
  }

  void take(History.Step step) throws SQLException {
    story.add(step.lake());
    long count = update(lake, step.lake());
    if (!step.oracle().isEmpty()) {
      assertThat(count).as("update count").isEqualTo(Math.max(0, update(oracle, step.oracle())));
      uncommitted.add(step.oracle());
    }
    check();
  }

  private static long update(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeLargeUpdate(sql);
    }
  }

  /** Begins or ends a transaction, or sets or returns to a savepoint. */
  void control(Random random) throws SQLException {
    int choice = random.nextInt(6);
    if (!inTransaction) {
      both("BEGIN");
      uncommitted.clear();
      savepoints.clear();
      inTransaction = true;
    } else if (choice < 3) {
      finish(choice < 2 ? "COMMIT" : "ROLLBACK");
    } else if (choice < 5 || savepoints.isEmpty()) {
      story.add("SAVEPOINT p" + savepoints.size());
      Sql.execute(lake, "SAVEPOINT p" + savepoints.size());
      savepoints.add(uncommitted.size());
    } else {
      int index = random.nextInt(savepoints.size());
      story.add("ROLLBACK TO p" + index);
      Sql.execute(lake, "ROLLBACK TO p" + index);
      uncommitted.subList(savepoints.get(index), uncommitted.size()).clear();
      savepoints.subList(index + 1, savepoints.size()).clear();
      Sql.execute(oracle, "ROLLBACK", "BEGIN");
      Sql.execute(oracle, uncommitted.toArray(String[]::new));
      check();
    }
  }

  void finish(String how) throws SQLException {
    if (inTransaction) {
      both(how);
      inTransaction = false;
      // An id that the transaction deleted and inserted again is another row's.
      rowIds = Map.of();
      check();
    }
  }

  private void both(String sql) throws SQLException {
    story.add(sql);
    Sql.execute(lake, sql);
    Sql.execute(oracle, sql);
  }

  private void check() throws SQLException {
    List<String> rows = Sql.rows(oracle, ROWS.formatted(""));
    assertRows(lake, ROWS.formatted("")).isEqualTo(rows);
    assertRows(lake, "SELECT count(*) FROM t").containsExactly(String.valueOf(rows.size()));
    if (!inTransaction) {
      past.putIfAbsent(
          Long.valueOf(Sql.row(lake, "SELECT max(snapshot_id) FROM snapshots()")), rows);
      Map<String, String> now = new HashMap<>();
      Sql.query(
              lake, "SELECT id, rowid FROM t", row -> Map.entry(row.getString(1), row.getString(2)))
          .forEach(row -> now.put(row.getKey(), row.getValue()));
      assertThat(now.values()).as("row ids").doesNotHaveDuplicates();
      rowIds.forEach(
          (id, rowId) ->
              assertThat(now.getOrDefault(id, rowId)).as("row id of %s", id).isEqualTo(rowId));
      rowIds = now;
    }
  }

  /** Every snapshot still has the rows that the table had then. */
  void checkPast(Connection reader) throws SQLException {
    for (Map.Entry<Long, List<String>> snapshot : past.entrySet()) {
      assertRows(reader, ROWS.formatted("AT (VERSION => " + snapshot.getKey() + ")"))
          .isEqualTo(snapshot.getValue());
    }
  }
}
