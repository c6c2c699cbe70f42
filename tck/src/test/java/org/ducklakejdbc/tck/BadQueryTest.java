package org.ducklakejdbc.tck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.DUCKDB;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

/** Statements that cannot run fail clearly, and outsized ones that can run do. */
class BadQueryTest {
  private static final List<IntFunction<String>> NESTINGS =
      List.of(
          depth -> "SELECT id FROM orders WHERE " + nest("(", "id = 7", ")", depth),
          depth -> "SELECT " + nest("abs(", "id", ")", depth) + " FROM orders WHERE id = 7",
          depth -> nest("SELECT id FROM (", "SELECT id FROM orders WHERE id = 7", ")", depth),
          depth ->
              "SELECT "
                  + nest("CASE WHEN id > 0 THEN ", "id", " END", depth)
                  + " FROM orders WHERE id = 7");

  @BeforeEach
  void createOrders(Lake lake) throws SQLException {
    lake.execute("CREATE TABLE orders AS SELECT range AS id FROM range(100)");
  }

  @OnEveryCatalog
  void missingDataFile(Lake lake) throws IOException, SQLException {
    String file = lake.dataFiles().get(0);
    byte[] bytes = lake.storage().read(file);
    lake.storage().delete(file);
    Connection connection = lake.connect();
    assertState("58P01", connection, "FROM orders")
        .hasMessageContaining(file.substring(file.lastIndexOf('/') + 1));

    lake.storage().write(file, bytes);
    assertRows(connection, "SELECT sum(id) FROM orders").containsExactly("4950");
  }

  @OnEveryCatalog
  void truncatedDataFile(Lake lake) throws IOException, SQLException {
    String file = lake.dataFiles().get(0);
    byte[] whole = lake.storage().read(file);
    for (int length : new int[] {whole.length - 1, whole.length / 2, 0}) {
      lake.storage().write(file, Arrays.copyOf(whole, length));
      try (Connection connection = lake.connect()) {
        assertState("XX001", connection, "FROM orders")
            .hasMessageContaining(file.substring(file.lastIndexOf('/') + 1));
      }
    }
  }

  @OnEveryCatalog
  void unknownTable(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    for (String sql :
        List.of(
            "SELECT * FROM ordrs",
            "SELECT * FROM lake.main.ordrs",
            "FROM range(3) r ANTI JOIN ordrs ON id = range",
            "INSERT INTO ordrs VALUES (1)")) {
      assertState("42S02", () -> Sql.execute(connection, sql))
          .hasMessageContainingAll("ordrs", "orders");
    }
  }

  @OnEveryCatalog
  void errorInTheMiddleOfAResult(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    Sql.execute(connection, "INSERT INTO orders FROM range(100, 1000000)");
    String sql = "SELECT CASE WHEN id = %s THEN error('sour milk') ELSE id END FROM orders";
    assertThatThrownBy(() -> Sql.query(connection, sql.formatted(999_999), row -> true))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("sour milk");
    assertThatThrownBy(() -> Sql.query(connection, sql.formatted("?"), row -> true, 999_999))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("sour milk");
    assertRows(connection, "SELECT max(id) FROM orders").containsExactly("999999");
  }

  @OnEveryCatalog
  void statementsOfTenMegabytes(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    String rows = list(10_000, i -> "(" + i + ", '" + "x".repeat(1000) + "')");
    Sql.execute(
        connection,
        "CREATE TABLE notes (id INTEGER, body VARCHAR)",
        "INSERT INTO notes VALUES " + rows);
    assertRows(
            connection,
            "SELECT sum(length(body)) FROM notes WHERE body < '" + "y".repeat(10_000_000) + "'")
        .containsExactly("10000000");
  }

  // The catalog plays no part in the rest.

  @OnEveryCatalog(only = DUCKDB)
  void listOfAHundredThousandValues(Lake lake) throws SQLException {
    String odd = list(100_000, i -> String.valueOf(2 * i + 1));
    assertRows(lake.connect(), "SELECT sum(id) FROM orders WHERE id IN (" + odd + ")")
        .containsExactly("2500");
  }

  @OnEveryCatalog(only = DUCKDB)
  void nestingWithinTheLimit(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    for (IntFunction<String> nesting : NESTINGS) {
      assertRows(connection, nesting.apply(120)).containsExactly("7");
    }
  }

  @OnEveryCatalog(only = DUCKDB)
  void nestingPastTheLimit(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    for (IntFunction<String> nesting : NESTINGS) {
      assertState("54001", connection, nesting.apply(129)).hasMessageContaining("128");
      assertState("54001", connection, nesting.apply(100_000)).hasMessageContaining("128");
    }
  }

  @OnEveryCatalog(only = DUCKDB)
  void nestingWithoutBrackets(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    assertState(
        "54001", connection, "SELECT id FROM orders WHERE " + "NOT ".repeat(20_000) + "id = 7");
    assertState("54001", connection, "SELECT id FROM orders WHERE id = 7" + " + 0".repeat(20_000));
    assertRows(connection, "SELECT id FROM orders WHERE " + "id = -1 OR ".repeat(5_000) + "id = 7")
        .containsExactly("7");
  }

  @OnEveryCatalog(only = CatalogKind.DUCKDB)
  void longChainsWorkUpToTheirLimits(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    String seven = "SELECT id FROM orders WHERE id = 7";
    assertRows(connection, seven + " + 0".repeat(900)).containsExactly("7");
    assertRows(connection, seven + " EXCEPT SELECT 1".repeat(250)).containsExactly("7");
    assertState("54001", connection, seven + " UNION SELECT 1".repeat(2_001))
        .hasMessageContaining("2000");
    assertState("54001", connection, "FROM orders" + ", orders".repeat(150))
        .hasMessageContaining("150");
    assertState("54001", connection, "DESCRIBE ".repeat(10_000) + seven);
  }

  private static String nest(String open, String core, String close, int depth) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  private static String list(int size, IntFunction<String> element) {
    return IntStream.range(0, size).mapToObj(element).collect(joining(", "));
  }
}
