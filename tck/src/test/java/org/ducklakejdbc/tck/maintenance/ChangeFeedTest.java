package org.ducklakejdbc.tck.maintenance;

import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

/** The change feed's functions. The model test checks its rows over random histories. */
class ChangeFeedTest {
  private Connection connection;

  @BeforeEach
  void fill(Lake lake) throws SQLException {
    connection = lake.connect();
    Sql.execute(
        connection,
        "CREATE SCHEMA s; CREATE TABLE s.pair (lo INTEGER, hi INTEGER); INSERT INTO s.pair VALUES (1, 9), (2, 8); UPDATE s.pair SET hi = 7 WHERE lo = 2; DELETE FROM s.pair WHERE lo = 1");
  }

  @OnEveryCatalog
  void takesEverySpellingAndTimes() throws SQLException {
    List<String> all =
        List.of(
            "3|0|insert|1|9",
            "3|1|insert|2|8",
            "4|1|update_preimage|2|8",
            "4|1|update_postimage|2|7",
            "5|0|delete|1|9");
    assertRows(connection, "FROM ducklake_table_changes('lake', 's', 'pair', 0, 5)")
        .containsExactlyInAnyOrderElementsOf(all);
    assertRows(connection, "FROM lake.s.table_changes('pair', now() - INTERVAL 1 DAY, now())")
        .containsExactlyInAnyOrderElementsOf(all);
    Sql.execute(
        connection,
        "USE s; CREATE VIEW removed AS SELECT snapshot_id, rowid, * FROM table_deletions('pair', 5, 5)");
    assertRows(connection, "FROM removed").containsExactly("5|0|1|9");
    assertRows(
            connection,
            "FROM lake.table_insertions('pair', ?, (SELECT max(snapshot_id) FROM snapshots()))",
            4)
        .containsExactly("2|7");
    assertRows(
            connection,
            "FROM table_changes('pair', now() + INTERVAL 1 DAY, now() + INTERVAL 2 DAY)")
        .isEmpty();
    assertState("22023", connection, "FROM table_changes('pair', 3, 99)");
    assertState("42S02", connection, "FROM table_changes('pair', 0, 1)");
  }

  @OnEveryCatalog
  void showsOldChangesInTheColumnsOfItsEnd() throws SQLException {
    Sql.execute(
        connection,
        "USE s; CALL flush_inlined_data(); ALTER TABLE pair RENAME lo TO swap, RENAME hi TO lo, RENAME swap TO hi");
    assertRows(connection, "SELECT hi, lo FROM table_deletions('pair', 5, 7)")
        .containsExactly("1|9");
    Sql.execute(connection, "ALTER TABLE pair DROP lo, ADD lo INTEGER");
    assertRows(connection, "SELECT hi, lo FROM table_deletions('pair', 5, 8)")
        .containsExactly("1|NULL");
  }

  @OnEveryCatalog(only = CatalogKind.SQLITE)
  void refusesARangeThatExpiryHasMadeIncomplete() throws SQLException {
    Sql.execute(
        connection,
        "CREATE TABLE t AS FROM range(20); DELETE FROM t; INSERT INTO t VALUES (1); CALL expire_snapshots(versions => [6])");
    assertState("22023", connection, "FROM table_changes('t', 7, 8)")
        .hasMessageContaining("snapshot 6 has expired");
    assertState("22023", connection, "FROM table_insertions('t', 5, 8)")
        .hasMessageContaining("snapshot 6 has expired");
    assertRows(connection, "FROM table_changes('t', 8, 8)").containsExactly("8|20|insert|1");
  }
}
