package org.ducklakejdbc.tck.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.ducklakejdbc.DuckLakeDataSource;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.ServerCatalog;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.function.Executable;

/** What a login may do, and where its password must not show. */
class CredentialsTest {
  private static final String PASSWORD = "sesame-7f3a";

  /**
   * A role that may only read the catalog's tables. Roles are the server's, so each has its
   * database's name.
   */
  private static String createReader(Lake lake) throws SQLException {
    lake.execute(
        "CREATE TABLE t AS SELECT i AS n FROM range(100) r(i)",
        "INSERT INTO t VALUES (1000)",
        "DELETE FROM t WHERE n = 1",
        "CREATE VIEW v AS FROM t");
    String role = "reader_of_" + ((ServerCatalog) lake.catalog()).database();
    if (lake.kind() == CatalogKind.MARIADB) {
      lake.editCatalog(
          "CREATE USER " + role + " IDENTIFIED BY '" + PASSWORD + "'",
          "GRANT SELECT ON * TO " + role);
      return role;
    }
    lake.editCatalog(
        "CREATE ROLE " + role + " LOGIN PASSWORD '" + PASSWORD + "'",
        "GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + role);
    return role;
  }

  @OnEveryCatalog(only = {CatalogKind.POSTGRESQL, CatalogKind.MARIADB, CatalogKind.MINIO})
  void aRoleWithOnlySelectBrowsesAndQueries(Lake lake) throws Exception {
    Connection reader = lake.connect("user=" + createReader(lake), "password=" + PASSWORD);
    List<String> files = lake.dataFiles();

    assertThat(
            Sql.read(
                reader.getMetaData().getTables("lake", null, "%", null),
                row -> row.getString("TABLE_NAME")))
        .containsExactly("t", "v");
    assertRows(reader, "SELECT sum(n) FROM v").containsExactly("5949");
    assertRows(reader, "SELECT sum(n) FROM t AT (VERSION => 1)").containsExactly("4950");
    assertRows(reader, "SELECT file_count FROM table_info()").containsExactly("1");
    assertState("42501", () -> Sql.execute(reader, "INSERT INTO t FROM range(50)"));
    assertState("42501", () -> Sql.execute(reader, "DROP VIEW v"));
    assertThat(lake.dataFiles()).isEqualTo(files);
    assertThat(reader.isValid(5)).isTrue();
  }

  @OnEveryCatalog(only = {CatalogKind.POSTGRESQL, CatalogKind.MARIADB})
  void loginsShareNothing(Lake lake) throws SQLException {
    String role = createReader(lake);
    Connection owner = lake.connect();
    Sql.execute(
        owner,
        "FROM t",
        "CREATE TEMP TABLE own AS SELECT 1",
        "ATTACH ':memory:' AS side",
        "CREATE SECRET mine (TYPE http, BEARER_TOKEN 'x')");
    Connection reader = lake.connect("user=" + role, "password=" + PASSWORD);

    assertRows(reader, "SHOW DATABASES").containsExactly("lake");
    assertRows(reader, "FROM duckdb_secrets()").isEmpty();
    assertState("42S02", reader, "FROM own");
    assertState("28000", () -> lake.connect("password=wrong"));
    assertRows(owner, "SELECT current_setting('allow_persistent_secrets')")
        .containsExactly("false");
    try (Connection ann = DriverManager.getConnection(Lake.URL_PREFIX, "ann", "");
        Connection bob = DriverManager.getConnection(Lake.URL_PREFIX, "bob", "")) {
      Sql.execute(ann, "ATTACH ':memory:' AS side");
      assertRows(bob, "SHOW DATABASES").isEmpty();
    }
  }

  @OnEveryCatalog(only = {CatalogKind.POSTGRESQL, CatalogKind.MARIADB})
  void noTextShowsAPassword(Lake lake) throws SQLException {
    String role = createReader(lake);
    String url = lake.url("user=" + role, "password=" + PASSWORD);
    String attach =
        "ATTACH 'ducklake:" + lake.catalog().address() + "?user=" + role + "&password=" + PASSWORD;
    List<String> shown = new ArrayList<>();
    Logger everything = Logger.getLogger("");
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(log, new SimpleFormatter());
    Level level = everything.getLevel();
    handler.setLevel(Level.ALL);
    everything.setLevel(Level.ALL);
    everything.addHandler(handler);
    try (Connection reader = DriverManager.getConnection(url);
        PreparedStatement attaching = reader.prepareStatement(attach + "' AS other")) {
      attaching.execute();
      Stream.of(
              reader,
              reader.getMetaData(),
              reader.getMetaData().getURL(),
              attaching,
              new DuckLakeDataSource(url))
          .forEach(object -> shown.add(object.toString()));
      for (String sql :
          List.of(
              "EXPLAIN ANALYZE FROM t, other.t",
              "FROM duckdb_databases()",
              "FROM duckdb_settings()",
              "FROM other.settings()",
              "FROM other.options()")) {
        shown.addAll(Sql.rows(reader, sql));
      }
      List<Executable> failing =
          new ArrayList<>(
              List.of(
                  () -> DriverManager.getConnection(url + "x"),
                  () -> DriverManager.getConnection(url + "&metadata_schema=none")));
      for (String sql :
          List.of(
              attach + "x' AS wrong",
              attach + "' AS other",
              attach + "' lacks_as",
              attach + "' AS o (nonsense 1)",
              "EXPLAIN " + attach + "'",
              "ATTACH 'ducklake:postgres:password='" + PASSWORD + "''",
              "ATTACH 'ducklake:mysql:passwd=\"" + PASSWORD + "'",
              "DELETE FROM other.t")) {
        failing.add(() -> Sql.execute(reader, sql));
      }
      for (Executable action : failing) {
        StringWriter trace = new StringWriter();
        assertThrows(SQLException.class, action).printStackTrace(new PrintWriter(trace));
        shown.add(trace.toString());
      }
    } finally {
      everything.removeHandler(handler);
      everything.setLevel(level);
      handler.close();
    }

    // Only PostgreSQL's driver logs, which shows that the handler hears.
    assertThat(log.toString(UTF_8))
        .contains(lake.kind() == CatalogKind.POSTGRESQL ? role : "")
        .doesNotContain("sesame");
    assertThat(shown)
        .anyMatch(text -> text.contains(role))
        .noneMatch(text -> text.contains("sesame"));
  }
}
