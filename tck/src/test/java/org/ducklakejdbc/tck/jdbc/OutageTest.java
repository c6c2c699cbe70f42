package org.ducklakejdbc.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.MARIADB;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.time.Duration;
import java.util.List;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.Relay;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A catalog server that goes away and comes back. */
class OutageTest {
  private Relay relay;

  private Connection connection;

  @BeforeEach
  void open(Lake lake) throws IOException, SQLException {
    relay = new Relay(lake, Duration.ZERO);
    connection = relay.connect();
    Sql.execute(connection, "CREATE TABLE t (id INTEGER)", "INSERT INTO t VALUES (1)");
  }

  @AfterEach
  void close() throws IOException {
    relay.close();
  }

  /** Gives each client the message that a server sends when it shuts down. */
  private static void dropClients(Lake lake) throws SQLException {
    try (Connection server = lake.catalog().connect()) {
      if (lake.kind() == MARIADB) {
        List<String> clients =
            Sql.rows(
                server,
                "SELECT id FROM information_schema.processlist WHERE db = database() AND id <> connection_id()");
        assertThat(clients).isNotEmpty();
        for (String client : clients) {
          Sql.execute(server, "KILL " + client);
        }
        return;
      }
      assertRows(
              server,
              "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()")
          .contains("t");
    }
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void aQuickRestartGoesUnnoticedEvenInATransaction(Lake lake) throws SQLException {
    dropClients(lake);
    assertRows(connection, "FROM t").containsExactly("1");
    connection.setAutoCommit(false);
    Sql.execute(connection, "INSERT INTO t VALUES (2)");
    dropClients(lake);
    connection.commit();
    assertRows(lake.connect(), "FROM t ORDER BY id").containsExactly("1", "2");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void theSameConnectionWorksAgainAfterAnOutage() throws IOException, SQLException {
    relay.become(Relay.State.DOWN);
    assertState("08001", connection, "FROM t")
        .isInstanceOf(SQLNonTransientConnectionException.class);
    assertThat(connection.isValid(1)).isFalse();
    relay.become(Relay.State.UP);
    assertThat(connection.isValid(30)).isTrue();
    Sql.execute(connection, "INSERT INTO t VALUES (2)");
    assertRows(connection, "FROM t ORDER BY id").containsExactly("1", "2");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void isValidGivesUpOnAServerThatHangs() throws IOException, SQLException {
    relay.become(Relay.State.HUNG);
    assertThat(connection.isValid(1)).isFalse();
    relay.become(Relay.State.UP);
    assertRows(connection, "FROM t").containsExactly("1");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void aNetworkTimeoutEndsOnlyItsOwnConnection() throws IOException, SQLException {
    Connection impatient = relay.connect();
    impatient.setNetworkTimeout(Runnable::run, 1000);
    assertRows(impatient, "FROM t").containsExactly("1");
    relay.become(Relay.State.HUNG);
    assertThatThrownBy(() -> Sql.rows(impatient, "FROM t"))
        .isInstanceOf(SQLNonTransientConnectionException.class);
    assertThat(impatient.isClosed()).isTrue();
    relay.become(Relay.State.UP);
    assertRows(connection, "FROM t").containsExactly("1");
  }
}
