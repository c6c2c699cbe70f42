package org.ducklakejdbc.tck.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.MARIADB;
import static org.ducklakejdbc.tck.harness.CatalogKind.MINIO;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.ducklakejdbc.tck.Crowd;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.Relay;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

/** A catalog server that is far away, or whose connection is lost. */
class NetworkTest {
  private static final String UPDATE = "UPDATE t SET n = n + 1 WHERE id < 30";
  private static final String TOTALS = "SELECT count(*), sum(n) FROM t";

  @BeforeEach
  void create(Lake lake) throws SQLException {
    lake.execute("CREATE TABLE t AS SELECT range AS id, 0 AS n FROM range(100)");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB, MINIO})
  void commitsExactlyOnceWheneverTheConnectionIsLost(Lake lake) throws Exception {
    try (Relay relay = new Relay(lake, Duration.ZERO)) {
      Connection connection = relay.connect();
      int sum = 0;
      for (Relay.Cut moment : Relay.Cut.values()) {
        relay.cutNext(moment, false);
        Sql.execute(connection, UPDATE);
        assertThat(relay.hasCut()).isTrue();
        relay.cutNext(moment, false);
        Sql.execute(connection, "INSERT INTO t VALUES (100, 1)");
        assertThat(relay.hasCut()).isTrue();
        sum += 31;
        assertRows(connection, "SELECT sum(n) FROM t").as("%s", moment).containsExactly("" + sum);
      }
      assertRows(connection, "SELECT count(*), count(DISTINCT rowid) FROM t")
          .containsExactly("103|103");
      StoredFiles.assertMatchCatalog(lake);
    }
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB, MINIO})
  void aTransactionOutlivesItsCatalogConnections(Lake lake) throws Exception {
    try (Relay relay = new Relay(lake, Duration.ZERO)) {
      Connection connection = relay.connect();
      connection.setAutoCommit(false);
      Sql.execute(connection, UPDATE);
      relay.cutAll();
      connection.commit();
      assertRows(connection, TOTALS).containsExactly("100|30");
      StoredFiles.assertMatchCatalog(lake);
    }
  }

  /** The cases run side by side, since each waits for the pool to give up. */
  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void saysWhatItKnowsIfTheServerStaysAway(Lake lake) throws Exception {
    Crowd.start(
            List.of(
                () -> assertUnknown(lake.kind(), Relay.Cut.BEFORE_COMMIT, "100|0"),
                () -> assertUnknown(lake.kind(), Relay.Cut.AFTER_COMMIT, "100|30"),
                () -> {
                  Connection connection;
                  try (Relay relay = new Relay(lake, Duration.ZERO)) {
                    connection = relay.connect();
                    connection.setAutoCommit(false);
                    Sql.execute(connection, "INSERT INTO t SELECT range, 1 FROM range(5000)");
                  }
                  assertState("08001", connection::commit).hasMessageContaining("catalog");
                  assertRows(lake.connect(), TOTALS).containsExactly("100|0");
                  StoredFiles.assertMatchCatalog(lake);
                }))
        .join();
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void sixteenDistantWritersAllCommit(Lake lake) throws Exception {
    lake.execute("CREATE TABLE log (writer INTEGER, n INTEGER)");
    try (Relay relay = new Relay(lake, Duration.ofMillis(20))) {
      Crowd.run(
          16,
          writer -> {
            // Two instances, which meet only in the catalog.
            Connection connection = relay.connect("threads=" + (1 + writer % 2));
            for (int n = 0; n < 25; n++) {
              Sql.execute(connection, "INSERT INTO log VALUES (%d, %d)".formatted(writer, n));
              if (n == writer) {
                Sql.execute(
                    connection, "CREATE OR REPLACE TABLE own" + writer + " AS SELECT 1 AS n");
              }
            }
          });
      lake.disconnect();
    }
    Connection reader = lake.connect();
    assertRows(
            reader, "SELECT count(*), count(DISTINCT rowid), count(DISTINCT (writer, n)) FROM log")
        .containsExactly("400|400|400");
    assertRows(reader, "SHOW TABLES").hasSize(18);
  }

  private void assertUnknown(CatalogKind kind, Relay.Cut moment, String totals) throws Exception {
    try (Lake lake = new Lake(kind);
        Relay relay = new Relay(lake, Duration.ZERO)) {
      create(lake);
      Connection connection = relay.connect();
      relay.cutNext(moment, true);
      assertState("08007", () -> Sql.execute(connection, UPDATE))
          .hasMessageContaining("may or may not");
      assertThat(lake.dataFiles()).as("old rows, new rows and deletes").hasSize(3);
      assertRows(lake.connect(), TOTALS).containsExactly(totals);
    }
  }
}
