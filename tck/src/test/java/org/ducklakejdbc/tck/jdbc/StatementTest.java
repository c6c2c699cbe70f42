package org.ducklakejdbc.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.StringReader;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

class StatementTest {
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open(Lake lake) throws SQLException {
    connection = lake.connect();
    statement = connection.createStatement();
    statement.execute("CREATE TABLE t (id INTEGER NOT NULL, name VARCHAR)");
  }

  private static List<String> text(ResultSet rows) throws SQLException {
    return Sql.read(rows, Sql::text);
  }

  @OnEveryCatalog
  void executeRunsEveryStatementAndWalksTheResults() throws SQLException {
    assertThat(
            statement.execute(
                "SELECT count(*) FROM t; INSERT INTO t VALUES (1, 'a'), (2, 'b'); SELECT count(*) FROM t;"))
        .isTrue();
    assertRows(connection, "SELECT count(*) FROM t").containsExactly("2");
    ResultSet first = statement.getResultSet();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    assertThat(statement.getResultSet()).isNull();
    assertThat(statement.getMoreResults()).isTrue();
    ResultSet last = statement.getResultSet();
    assertThat(text(first)).containsExactly("0");
    assertThat(last.next()).isTrue();
    assertThat(last.getInt(1)).isEqualTo(2);
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(last.isClosed()).isTrue();
  }

  @OnEveryCatalog(only = SQLITE)
  void executeQueryGivesTheLastRowsAndRunsNothingThatHasNone() throws SQLException {
    assertThat(
            text(
                statement.executeQuery(
                    "CREATE SCHEMA s; SELECT 1; USE s; SELECT current_schema(); USE main")))
        .containsExactly("s");
    assertState("42000", () -> statement.executeQuery("INSERT INTO t VALUES (1, 'a')"));
    assertState("42000", () -> statement.executeQuery("-- nothing"));
    assertRows(connection, "FROM t").isEmpty();
  }

  @OnEveryCatalog(only = SQLITE)
  void executeUpdateGivesTheLastCountAndRefusesAQuery() throws SQLException {
    assertThat(
            statement.executeUpdate(
                "INSERT INTO t VALUES (1, 'a'); INSERT INTO t FROM t UNION ALL FROM t"))
        .isEqualTo(2);
    assertThat(statement.executeUpdate("-- nothing")).isZero();
    assertState("42000", () -> statement.executeUpdate("SELECT 1"));
  }

  @OnEveryCatalog(only = SQLITE)
  void aFailureStopsTheScript() throws SQLException {
    assertState(
        "42S02", () -> statement.execute("SELECT 1; FROM missing; INSERT INTO t VALUES (1, 'a')"));
    assertThat(statement.getResultSet()).isNull();
    assertRows(connection, "FROM t").isEmpty();
  }

  @OnEveryCatalog(only = SQLITE)
  void parametersAreSpreadOverStatements() throws SQLException {
    assertRows(
            connection,
            "INSERT INTO t VALUES (?, ?); SELECT name, '?' FROM t WHERE id = ? + 1",
            7,
            "a",
            6)
        .containsExactly("a|?");
  }

  @OnEveryCatalog(only = SQLITE)
  void parametersMustAllBeSet() throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT ?::INTEGER, ?::VARCHAR");
    query.setNull(1, Types.INTEGER);
    assertState("07001", query::executeQuery).hasMessageContaining("Parameter 2");
    assertState("07001", () -> query.setInt(3, 0));
    query.setCharacterStream(2, new StringReader("abc"), 2);
    assertThat(text(query.executeQuery())).containsExactly("NULL|ab");
    query.clearParameters();
    assertState("07001", query::execute);
    assertState("07001", () -> statement.execute("SELECT ?"));
    assertState("42000", () -> query.execute("SELECT 1"));
  }

  @OnEveryCatalog(only = SQLITE)
  void aPreparedStatementIsDescribedWithoutRunning() throws SQLException {
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
    assertThat(insert.getMetaData()).isNull();
    assertThat(insert.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
    PreparedStatement query =
        connection.prepareStatement("SELECT ?::DATE; SELECT name FROM t WHERE id = ?");
    ParameterMetaData parameters = query.getParameterMetaData();
    assertThat(parameters.getParameterCount()).isEqualTo(2);
    assertThat(parameters.getParameterTypeName(1)).isEqualTo("DATE");
    assertThat(parameters.getParameterClassName(2)).isEqualTo("java.lang.Integer");
    assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("name");
    assertThat(
            connection
                .prepareStatement("FROM missing WHERE a = $1 OR b = $1")
                .getParameterMetaData()
                .getParameterCount())
        .isEqualTo(1);
    assertRows(connection, "FROM t").isEmpty();
  }

  @OnEveryCatalog
  void aBatchIsAllOrNothing() throws SQLException {
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, 'a')");
    for (Integer id : Arrays.asList(1, null)) {
      insert.setObject(1, id);
      insert.addBatch();
    }
    BatchUpdateException failure = assertThrows(BatchUpdateException.class, insert::executeBatch);
    assertThat(failure.getUpdateCounts())
        .containsExactly(Statement.EXECUTE_FAILED, Statement.EXECUTE_FAILED);
    assertThat(failure.getNextException().getSQLState())
        .isEqualTo(failure.getSQLState())
        .isEqualTo("23502");
    assertThat(insert.executeBatch()).isEmpty();
    for (int id : List.of(2, 3)) {
      insert.setInt(1, id);
      insert.addBatch();
    }
    assertThat(insert.executeBatch()).containsExactly(1, 1);
    statement.addBatch("CREATE TABLE u (id INTEGER); INSERT INTO u SELECT id FROM t");
    statement.addBatch("-- nothing");
    statement.addBatch("INSERT INTO u VALUES (4)");
    assertThat(statement.executeLargeBatch()).containsExactly(2, 0, 1);
    assertRows(connection, "FROM u ORDER BY id").containsExactly("2", "3", "4");
  }

  @OnEveryCatalog(only = SQLITE)
  void maxRowsEndsAnEndlessResult() throws SQLException {
    statement.setMaxRows(2);
    assertThat(text(statement.executeQuery("FROM range(1_000_000_000_000)")))
        .containsExactly("0", "1");
    assertState("22023", () -> statement.setMaxRows(-1));
  }

  @OnEveryCatalog(only = SQLITE)
  void closeOnCompletionWaitsForTheUserToCloseTheLastResult() throws SQLException {
    statement.closeOnCompletion();
    ResultSet replaced = statement.executeQuery("SELECT 0");
    statement.execute("SELECT 1; SELECT 2");
    assertThat(replaced.isClosed()).isTrue();
    statement.getResultSet().close();
    assertThat(statement.getMoreResults()).isTrue();
    statement.getResultSet().close();
    assertThat(statement.isClosed()).isTrue();
    assertThatThrownBy(() -> statement.execute("SELECT 1"))
        .hasMessageContaining("statement is closed");
  }

  @OnEveryCatalog(only = SQLITE)
  void maxFieldSizeCutsStringsAndBlobsOnly() throws SQLException {
    statement.setMaxFieldSize(3);
    String sql = "SELECT 'abcd', 'aéé', 'a😀', 'ab', 'abcd'::BLOB, 12345, ['abcd'], NULL::VARCHAR";
    assertThat(text(statement.executeQuery(sql)))
        .containsExactly("abc|aé|a|ab|abc|12345|[abcd]|NULL");
    statement.setMaxFieldSize(0);
    assertThat(text(statement.executeQuery("SELECT 'abcd'"))).containsExactly("abcd");
  }

  @OnEveryCatalog(only = SQLITE)
  void aResultHasItsStatementsHoldability() throws SQLException {
    assertThat(statement.executeQuery("FROM t").getHoldability())
        .isEqualTo(ResultSet.HOLD_CURSORS_OVER_COMMIT);
    connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
    assertThat(connection.createStatement().executeQuery("FROM t").getHoldability())
        .isEqualTo(ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }

  @OnEveryCatalog(only = SQLITE)
  void anEnquotedIdentifierIsAName() throws SQLException {
    for (String name : List.of("plain", "order", "Left", "a b", "a\"b", "\"a\", 2 AS \"b\"", "é")) {
      ResultSet rows =
          statement.executeQuery(
              "SELECT "
                  + statement.enquoteIdentifier(name, false)
                  + " FROM (SELECT 1 AS "
                  + statement.enquoteIdentifier(name, true)
                  + ")");
      assertThat(rows.getMetaData().getColumnLabel(1)).isEqualTo(name);
    }
    assertThat(statement.enquoteIdentifier("plain", false)).isEqualTo("plain");
    assertThat(statement.enquoteIdentifier("\"a\"\"b\"", true)).isEqualTo("\"a\"\"b\"");
    assertState("22023", () -> statement.enquoteIdentifier("", true));
  }

  @OnEveryCatalog(only = SQLITE)
  void changesAreDescribedWithoutRunning() throws SQLException {
    for (String sql :
        List.of(
            "UPDATE t SET name = ? WHERE id = ?",
            "DELETE FROM t WHERE name = ? AND id = ?",
            "INSERT INTO t (name, id) VALUES (?, ?)")) {
      PreparedStatement change = connection.prepareStatement(sql);
      ParameterMetaData parameters = change.getParameterMetaData();
      assertThat(List.of(parameters.getParameterType(1), parameters.getParameterType(2)))
          .as(sql)
          .containsExactly(Types.VARCHAR, Types.INTEGER);
      assertThat(change.getMetaData()).isNull();
    }
  }
}
