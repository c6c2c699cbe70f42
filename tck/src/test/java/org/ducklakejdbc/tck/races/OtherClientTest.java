package org.ducklakejdbc.tck.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.MARIADB;
import static org.ducklakejdbc.tck.harness.CatalogKind.MINIO;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.Crowd;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.SqlProcess;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** Open transactions against another client's maintenance and locks. A DuckDB file admits none. */
class OtherClientTest {
  private static final String TOTALS = "SELECT count(*), sum(n), count(DISTINCT rowid) FROM t";

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void mergeStopsDeletesButNoAppend(Lake lake) throws Exception {
    assertStopsChangesOnly(lake, 100, new OtherClient(lake)::merge);
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void rewriteStopsDeletesButNoAppend(Lake lake) throws Exception {
    assertStopsChangesOnly(lake, 100, new OtherClient(lake)::rewrite);
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void flushStopsDeletesButNoAppend(Lake lake) throws Exception {
    assertStopsChangesOnly(lake, 8, new OtherClient(lake)::flush);
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void expiryStopsDeletesButNoAppend(Lake lake) throws Exception {
    assertStopsChangesOnly(
        lake,
        100,
        () -> {
          lake.execute("CREATE SCHEMA later");
          new OtherClient(lake).expireAllButTheLatest();
        });
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void mergeDoesNotHideAnInsertFromAnUpsert(Lake lake) throws Exception {
    create(lake, 0);
    Connection upsert = begin(lake, "DELETE FROM t WHERE id = 5; INSERT INTO t VALUES (5, 1)");
    lake.execute("INSERT INTO t SELECT range, 0 FROM range(50)");
    new OtherClient(lake).merge();
    assertState("40001", upsert::commit);
    assertRows(upsert, TOTALS).containsExactly("50|0|50");
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void flushDoesNotHideAnInsertFromAnUpsert(Lake lake) throws Exception {
    create(lake, 0);
    Connection upsert = begin(lake, "DELETE FROM t WHERE id = 5; INSERT INTO t VALUES (5, 1)");
    lake.execute("INSERT INTO t VALUES (5, 0)");
    new OtherClient(lake).flush();
    assertState("40001", upsert::commit);
    assertRows(upsert, TOTALS).containsExactly("1|0|1");
  }

  @OnEveryCatalog
  void refusesToNameAFileThatOrphanCleanupHasTaken(Lake lake) throws Exception {
    create(lake, 0);
    Connection writer = begin(lake, "INSERT INTO t SELECT range, 0 FROM range(5000)");
    lake.storage().delete(lake.dataFiles().get(0));
    assertState("58P01", writer::commit);
    assertRows(writer, TOTALS).containsExactly("0|NULL|0");
    StoredFiles.assertMatchCatalog(lake);
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB, MINIO})
  void triesAgainIfAClientThatTakesNoLockGetsTheSnapshotId(Lake lake) throws Exception {
    create(lake, 100);
    lake.execute("DELETE FROM t WHERE id < 20");
    // Its delete file holds the id of its snapshot, so it has to be written again.
    Connection writer = begin(lake, "DELETE FROM t WHERE id < 40; INSERT INTO t VALUES (-1, 1)");
    Connection rival = lake.own(lake.catalog().connect());
    Sql.execute(rival, "BEGIN");
    Sql.execute(rival, OtherClient.snapshot("inserted_into_table"));
    String taken = Sql.row(rival, "SELECT max(snapshot_id) FROM ducklake_snapshot");
    Crowd commit = Crowd.start(List.of(writer::commit));
    String waiters =
        lake.kind() == MARIADB
            ? "SELECT 1 FROM information_schema.processlist WHERE db = database() AND info LIKE 'INSERT%'"
            : "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))";
    while (commit.isRunning() && Sql.rows(rival, waiters).isEmpty()) {
      Thread.sleep(2);
    }
    Sql.execute(rival, "COMMIT");
    commit.join();
    assertRows(writer, TOTALS).containsExactly("61|1|61");
    assertRows(writer, TOTALS + " AT (VERSION => " + taken + ")").containsExactly("80|0|80");
    StoredFiles.assertMatchCatalog(lake);
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB, MINIO})
  void aCommitThatTheCatalogRefusesFailsAloneInItsGroup(Lake lake) throws Exception {
    create(lake, 0);
    lake.editCatalog("ALTER TABLE ducklake_snapshot_changes ADD CHECK (author <> 'refused')");
    List<Crowd.Task> commits = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      boolean refused = i % 4 == 1;
      Connection writer =
          begin(
              lake,
              "INSERT INTO t SELECT range, 1 FROM range(20); CALL lake.set_commit_message('%s', '')"
                  .formatted(refused ? "refused" : "welcome"));
      commits.add(refused ? () -> assertState("58030", writer::commit) : writer::commit);
    }
    Crowd crowd;
    try (Connection holder = lake.catalog().connect()) {
      OtherClient.lock(lake, holder);
      crowd = Crowd.start(commits);
      crowd.awaitParkedExcept(1);
    }
    crowd.join();
    assertRows(lake.connect(), TOTALS).containsExactly("120|120|120");
    StoredFiles.assertMatchCatalog(lake);
  }

  @OnEveryCatalog(only = {SQLITE, POSTGRESQL, MARIADB, MINIO})
  void aFlushBeforeTheFirstReadChangesNothingThatATransactionSees(Lake lake) throws Exception {
    create(lake, 8);
    Connection connection = begin(lake, "SHOW TABLES");
    new OtherClient(lake).flush();
    lake.execute("DELETE FROM t WHERE id = 1");
    assertRows(connection, TOTALS).containsExactly("8|0|8");
    Sql.execute(connection, "UPDATE t SET n = 1 WHERE id = 1");
    assertState("40001", connection::commit);
    assertRows(connection, TOTALS).containsExactly("7|0|7");
  }

  @OnEveryCatalog(only = SQLITE)
  void waitsForAnotherProcessToReleaseItsLock(Lake lake) throws Exception {
    create(lake, 100);
    Connection writer = begin(lake, TOTALS + "; INSERT INTO t VALUES (-1, 1)");
    SqlProcess holder =
        SqlProcess.start(lake.folder(), "jdbc:sqlite:" + lake.catalogFile(), "BEGIN IMMEDIATE");
    Crowd commit;
    try (holder) {
      commit = Crowd.start(List.of(writer::commit));
      Thread.sleep(1000);
      assertThat(commit.isRunning()).isTrue();
    }
    commit.join();
    assertRows(writer, TOTALS).containsExactly("101|1|101");
  }

  @OnEveryCatalog(only = SQLITE)
  void givesUpOnALockThatIsNeverReleased(Lake lake) throws Exception {
    create(lake, 100);
    Connection writer = lake.connect("busy_timeout=200");
    try (Connection holder = lake.catalog().connect()) {
      OtherClient.lock(lake, holder);
      assertState("55P03", () -> Sql.execute(writer, "UPDATE t SET n = 1 WHERE id < 50"))
          .hasMessageContaining("locked by another client");
    }
    assertRows(writer, TOTALS).containsExactly("100|0|100");
    StoredFiles.assertMatchCatalog(lake);
  }

  private static void assertStopsChangesOnly(Lake lake, int rows, Crowd.Task maintenance)
      throws Exception {
    create(lake, rows);
    List<Connection> losers =
        List.of(
            begin(lake, "DELETE FROM t WHERE id = 1"),
            begin(lake, "DELETE FROM t WHERE id < 40"),
            begin(lake, "UPDATE t SET n = 1 WHERE id = 2"),
            begin(lake, "TRUNCATE t"));
    Connection append = begin(lake, TOTALS + "; INSERT INTO t VALUES (-1, 10)");
    maintenance.run();
    for (Connection loser : losers) {
      assertState("40001", loser::commit);
    }
    String expected = "%d|%%d|%d".formatted(rows + 1, rows + 1);
    assertRows(append, TOTALS).containsExactly(expected.formatted(10));
    append.commit();
    lake.execute("UPDATE t SET n = 1 WHERE id = 2");
    assertRows(append, TOTALS).containsExactly(expected.formatted(11));
  }

  private static void create(Lake lake, int rows) throws SQLException {
    lake.execute(
        "CREATE TABLE t (id INTEGER, n INTEGER)",
        "INSERT INTO t SELECT range, 0 FROM range(" + rows + ")");
  }

  private static Connection begin(Lake lake, String script) throws SQLException {
    Connection connection = lake.connect();
    connection.setAutoCommit(false);
    Sql.execute(connection, script);
    return connection;
  }
}
