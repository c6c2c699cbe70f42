package org.ducklakejdbc.tck.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a procedure runs, and what later statements make of its effect. */
class ProcedureEffectsTest {
  private static final String EXPIRE = "expire_snapshots(versions => [1])";
  private static final String SNAPSHOTS = "SELECT snapshot_id FROM snapshots() ORDER BY 1";

  private Lake lake;
  private Connection connection;

  @BeforeEach
  void load() throws Exception {
    lake = new Lake(CatalogKind.DUCKDB);
    connection = lake.connect();
    Sql.execute(
        connection,
        "CREATE TABLE t (i INT)",
        "INSERT INTO t VALUES (1)",
        "INSERT INTO t VALUES (2)",
        "INSERT INTO t VALUES (3)");
  }

  @AfterEach
  void close() throws Exception {
    lake.close();
  }

  @Test
  void describeRunsNothing() throws SQLException {
    for (String sql :
        List.of(
            "DESCRIBE FROM %s",
            "SHOW SELECT * FROM %s",
            "SELECT column_name FROM (DESC FROM %s)",
            "DESCRIBE SELECT 1 AS snapshot_id UNION SELECT snapshot_id FROM %s",
            "DESCRIBE WITH gone AS (FROM %s) FROM gone")) {
      assertRows(connection, sql.formatted(EXPIRE)).first().asString().startsWith("snapshot_id");
      assertRows(connection, SNAPSHOTS).as(sql).hasSize(5);
    }
  }

  @Test
  void aCallInAWithClauseIsRefusedBeforeAnyRuns() throws SQLException {
    for (String sql :
        List.of(
            "WITH unused AS (FROM %s) SELECT 1",
            "FROM %1$s a, (WITH unused AS (FROM %1$s) SELECT 1) b")) {
      assertState("HYC00", connection, sql.formatted(EXPIRE)).hasMessageContaining("WITH");
    }
    assertRows(connection, SNAPSHOTS).hasSize(5);
  }

  @Test
  void aCallBesideThemRuns() throws SQLException {
    assertRows(
            connection,
            "WITH one AS (SELECT 1) SELECT count(*) FROM one, (DESCRIBE t), (FROM "
                + EXPIRE
                + ") WHERE snapshot_id = 1")
        .containsExactly("1");
    assertRows(connection, SNAPSHOTS).containsExactly("0", "2", "3", "4");
  }

  @Test
  void aCompressionLevelAppliesOnlyToZstd() throws SQLException {
    String insert = "INSERT INTO t FROM range(1000)";
    Sql.execute(
        connection,
        "CALL set_option('parquet_compression_level', 3)",
        insert,
        "CALL set_option('parquet_compression', 'gzip')",
        insert,
        "CALL set_option('parquet_compression', 'zstd')",
        insert);
    assertRows(connection, "SELECT count(*) FROM t").containsExactly("3003");
    // Only a level that reaches the engine can be out of its range.
    Sql.execute(connection, "CALL set_option('parquet_compression_level', 99)");
    assertThatThrownBy(() -> Sql.execute(connection, insert)).hasMessageContaining("level");
  }

  @Test
  void aFeedCannotStartAtATimeWhoseChangesMayHaveExpired() throws SQLException {
    String feed = "SELECT i FROM table_changes('t', %s, now()) ORDER BY i";
    String sinceYesterday = feed.formatted("now() - INTERVAL 1 DAY");
    assertRows(connection, sinceYesterday).containsExactly("1", "2", "3");
    Sql.execute(connection, "CALL expire_snapshots(versions => [0, 1, 2])");
    assertState("22023", connection, sinceYesterday).hasMessageContaining("snapshot 2 has expired");
    String time =
        Sql.row(connection, "SELECT snapshot_time::TEXT FROM snapshots() WHERE snapshot_id = 3");
    assertRows(connection, feed.formatted("TIMESTAMPTZ " + Sql.literal(time)))
        .containsExactly("2", "3");
  }
}
