package org.ducklakejdbc.tck.jdbc;

import static java.sql.Statement.RETURN_GENERATED_KEYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

class GeneratedKeysTest {
  private static final String INSERT = "INSERT INTO t (id) VALUES (1)";

  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open(Lake lake) throws SQLException {
    connection = lake.connect("TimeZone=Asia/Tokyo");
    statement = connection.createStatement();
    statement.execute("CREATE TABLE t (id INTEGER NOT NULL, name VARCHAR DEFAULT 'new')");
  }

  private static List<String> keys(Statement statement) throws SQLException {
    return Sql.read(statement.getGeneratedKeys(), Sql::text);
  }

  @OnEveryCatalog
  void eachWayToAskGivesItsColumns() throws SQLException {
    assertThat(statement.executeUpdate(INSERT, RETURN_GENERATED_KEYS)).isOne();
    assertThat(keys(statement)).containsExactly("1|new");
    assertThat(statement.execute(INSERT, new String[] {"NAME", "id"})).isFalse();
    assertThat(statement.getUpdateCount()).isOne();
    assertThat(keys(statement)).containsExactly("new|1");
    assertThat(statement.executeLargeUpdate(INSERT, new int[] {2})).isOne();
    assertThat(keys(statement)).containsExactly("new");
    assertThat(statement.executeUpdate("UPDATE t SET id = 2", new int[] {1})).isEqualTo(3);
    assertThat(keys(statement)).containsExactly("2", "2", "2");
    assertThat(statement.executeUpdate("DELETE FROM t RETURNING id + 1", RETURN_GENERATED_KEYS))
        .isEqualTo(3);
    assertThat(keys(statement)).containsExactly("3", "3", "3");
  }

  @OnEveryCatalog
  void aBatchGivesTheValuesThatWereStoredInItsOrder() throws SQLException {
    statement.execute(
        "CREATE TABLE u (n INTEGER, token UUID DEFAULT uuid(), made TIMESTAMPTZ DEFAULT now())");
    PreparedStatement insert =
        connection.prepareStatement("INSERT INTO u (n) VALUES (?)", RETURN_GENERATED_KEYS);
    for (int size : new int[] {1, 3, 5000}) {
      for (int n = 0; n < size; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(size).containsOnly(1);
      assertThat(keys(insert)).hasSize(size).isEqualTo(Sql.rows(connection, "FROM u ORDER BY n"));
      statement.execute("DELETE FROM u");
    }
    insert.executeUpdate();
    assertThat(keys(insert)).hasSize(1).isEqualTo(Sql.rows(connection, "FROM u"));
  }

  @OnEveryCatalog(only = SQLITE)
  void keysLastUntilTheStatementRunsAgain() throws SQLException {
    statement.setMaxRows(1);
    statement.execute(INSERT + "; INSERT INTO t (id) FROM range(5000); SELECT 1", new int[] {1});
    assertRows(connection, "SELECT count(*) FROM t").containsExactly("5001");
    assertThat(statement.getGeneratedKeys().getStatement()).isSameAs(statement);
    assertThat(keys(statement)).hasSize(5000);
    statement.execute(INSERT, RETURN_GENERATED_KEYS);
    ResultSet unread = statement.getGeneratedKeys();
    statement.execute(INSERT);
    assertThat(unread.isClosed()).isTrue();
    assertThat(keys(statement)).isEmpty();
  }

  @OnEveryCatalog(only = SQLITE)
  void askingDoesNotDisturbOtherStatements() throws SQLException {
    assertThat(keys(connection.createStatement())).isEmpty();
    for (String sql : List.of("SELECT 7", INSERT + " RETURNING 7")) {
      assertThat(
              Sql.read(
                  connection.prepareStatement(sql, RETURN_GENERATED_KEYS).executeQuery(),
                  Sql::text))
          .containsExactly("7");
    }
    assertThat(statement.executeUpdate("CREATE TABLE v (id INTEGER)", RETURN_GENERATED_KEYS))
        .isZero();
    assertThat(keys(statement)).isEmpty();
    assertThat(
            statement.executeUpdate(
                "CREATE TEMP TABLE t (id INTEGER); " + INSERT, RETURN_GENERATED_KEYS))
        .isOne();
    assertThat(keys(statement)).isEmpty();
  }

  @OnEveryCatalog(only = SQLITE)
  void anUnknownKeyColumnChangesNothing() throws SQLException {
    assertState("42S22", () -> statement.execute(INSERT, new String[] {"nome"}))
        .hasMessageContaining("nome");
    assertState("42S22", () -> statement.execute(INSERT, new int[] {3}));
    assertState("22023", () -> statement.execute(INSERT, 7));
    assertRows(connection, "FROM t").isEmpty();
  }
}
