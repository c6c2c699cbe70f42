package org.ducklakejdbc.tck.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL over lake tables gives what it gives over plain DuckDB tables with the same rows. */
class SameAsDuckDbTest {
  private static Lake lake;
  private static Connection ours;
  private static Connection plain;

  @BeforeAll
  static void load() throws Exception {
    lake = new Lake(CatalogKind.DUCKDB);
    ours = lake.connect();
    plain = BareEngine.open();
    Sql.execute(plain, "ATTACH ':memory:' AS lake", "USE lake");
    for (String statement : lines("shop.sql").toList()) {
      Sql.execute(ours, statement);
      Sql.execute(plain, statement);
    }
  }

  @AfterAll
  static void close() throws Exception {
    plain.close();
    lake.close();
  }

  private static Stream<String> lines(String resource) throws IOException {
    try (InputStream in = SameAsDuckDbTest.class.getResourceAsStream("/sql/" + resource)) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("--"));
    }
  }

  static Stream<String> queries() throws IOException {
    return lines("queries.sql");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("queries")
  void givesTheSameNamesTypesAndRows(String sql) throws SQLException {
    List<String> expected = answer(plain, sql);
    assertThat(answer(ours, sql)).as(sql).isEqualTo(expected);
    // From its second run on, a statement's files and constants are parameters.
    assertThat(answer(ours, sql)).as("again: %s", sql).isEqualTo(expected);
  }

  @Test
  void everySystemViewKeepsItsColumns() throws SQLException {
    List<String> views =
        Sql.rows(
            plain,
            "SELECT 'system.' || schema_name || '.' || view_name FROM duckdb_views() WHERE internal");
    assertThat(views).hasSizeGreaterThan(40);
    for (String view : views) {
      String sql = "SELECT column_name, column_type FROM (DESCRIBE FROM " + view + ")";
      assertRows(ours, sql).isEqualTo(Sql.rows(plain, sql));
      assertRows(
              ours,
              "FROM "
                  + view
                  + " v SELECT count(*) WHERE v::VARCHAR LIKE '%\\_\\_ducklake%' ESCAPE '\\' OR v::VARCHAR LIKE '%read_parquet(%'")
          .containsExactly("0");
    }
  }

  private static List<String> answer(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      ResultSetMetaData columns = result.getMetaData();
      List<String> answer = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        answer.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
      }
      Sql.read(result, Sql::text).stream().sorted().forEach(answer::add);
      return answer;
    }
  }
}
