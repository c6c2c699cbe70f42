package org.ducklakejdbc.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

class ColumnOriginTest {
  /** For each column its table, with a ! if it cannot be NULL; a dash if it has none. */
  private static final String QUERIES =
      """
      FROM a | a! a a
      TABLE s.b | b! b!
      SELECT *, 1, id FROM a WHERE id IN (SELECT id FROM s.b) ORDER BY 1 | a! a a - a!
      SELECT DISTINCT "ID" AS k, name n, m: a.id, lake.main.a.id FROM a | a! a a! a!
      SELECT id + 1, id::BIGINT, id IS NULL, id ISNULL, p.id, rowid FROM a | - - - - - -
      SELECT x.*, size FROM a x JOIN s.b ON x.id = b.id | a! a a b!
      SELECT a.id, b.id FROM a LEFT JOIN s.b ON false | a! b
      SELECT a.id, b.id FROM a RIGHT JOIN s.b ON false | a b!
      SELECT a.id, b.id FROM a POSITIONAL JOIN s.b | a b
      SELECT id, size FROM a FULL JOIN s.b USING (id) | - b
      SELECT id FROM a GROUP BY ROLLUP (id) | a
      SELECT id, count(*) FROM a GROUP BY id | a! -
      SELECT id, p.*, name FROM a | a! - - -
      SELECT name, z FROM a, range(1) r(z) | a -
      WITH c AS (FROM s.b) SELECT name, size FROM a, c | a -
      WITH a AS (SELECT NULL AS id) SELECT id FROM a | -
      SELECT NULL AS id UNION ALL SELECT id FROM a | -
      (SELECT NULL AS id) ORDER BY (SELECT id FROM a) | -
      SELECT id FROM a x(name, id) | -
      SELECT id FROM (SELECT NULL AS id) q SEMI JOIN a ON true | -
      SELECT id FROM (SELECT NULL AS id FROM a) | -
      SELECT * REPLACE (NULL AS id) FROM s.b | - -
      SELECT size FROM hidden | -
      """;

  private Connection connection;

  @BeforeEach
  void open(Lake lake) throws SQLException {
    connection = lake.connect();
    Sql.execute(
        connection,
        "CREATE SCHEMA s",
        "CREATE TABLE a (id INTEGER NOT NULL, name VARCHAR, p STRUCT(id INTEGER, name VARCHAR))",
        "CREATE TABLE s.b (id INTEGER NOT NULL, size INTEGER NOT NULL)",
        "CREATE TABLE hidden (size INTEGER NOT NULL)",
        "CREATE TEMP TABLE hidden (size INTEGER)");
  }

  private static String origins(ResultSetMetaData columns) throws SQLException {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String table = columns.getTableName(i);
      text.add(
          (table.isEmpty() ? "-" : table)
              + (columns.isNullable(i) == ResultSetMetaData.columnNoNulls ? "!" : ""));
    }
    return text.toString();
  }

  @OnEveryCatalog(only = SQLITE)
  void columnsNameTheirTableBeforeAndAfterExecution() throws SQLException {
    for (String line : QUERIES.lines().toList()) {
      String[] parts = line.split(" \\| ", 2);
      PreparedStatement query = connection.prepareStatement(parts[0]);
      assertThat(origins(query.getMetaData())).as(parts[0]).isEqualTo(parts[1]);
      assertThat(origins(query.executeQuery().getMetaData())).as(parts[0]).isEqualTo(parts[1]);
    }
  }

  @OnEveryCatalog(only = SQLITE)
  void anOriginIsThatOfTheTimeOfTheQuery() throws SQLException {
    ResultSetMetaData columns =
        connection.createStatement().executeQuery("SELECT id, id AS size FROM s.b").getMetaData();
    Sql.execute(connection, "DROP TABLE s.b");
    connection.close();
    assertThat(
            List.of(columns.getCatalogName(1), columns.getSchemaName(1), columns.getTableName(1)))
        .containsExactly("lake", "s", "b");
    assertThat(columns.isWritable(1)).isTrue();
    assertThat(columns.isWritable(2)).isFalse();
  }
}
