package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.DUCKDB;
import static org.ducklakejdbc.tck.harness.CatalogKind.MARIADB;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.PostgresCatalog;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.Test;

/** A connection that cannot be made fails with the right state, its cause and no secret. */
class BadConnectionTest {
  private static final String SECRET = "hunter2-sesame";

  @OnEveryCatalog
  void malformedUrl(Lake lake) throws IOException {
    String url = lake.url("password=" + SECRET);
    assertRefused("08001", url + "&read_only=maybe").hasMessageContaining("read_only");
    assertRefused("08001", url + "&snapshot_version=x").hasMessageContaining("snapshot_version");
    assertRefused("08001", url.replace("?", "?raed_only=true&"))
        .hasMessageContainingAll("raed_only", "read_only");
    // After a password, it may be the rest of one that holds an ampersand.
    assertRefused("08001", url + "&raed_only=true")
        .hasMessageContaining("read_only")
        .hasMessageNotContaining("raed_only");
    assertRefused("08001", url + "&snapshot_version=1&snapshot_time=2026-01-01")
        .hasMessageContainingAll("snapshot_version", "snapshot_time");
    assertThat(Folders.contents(lake.folder())).isEmpty();
  }

  @Test
  void fileCatalogWithoutAFile() {
    assertRefused("08001", Lake.URL_PREFIX + "sqlite:");
    assertRefused("08001", Lake.URL_PREFIX + "duckdb:");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void malformedAddressOfTheReference(Lake lake) {
    String address = lake.catalog().referenceAddress();
    assertRefused(
        "08001",
        Lake.URL_PREFIX
            + address.replaceFirst(
                "password=.*", "password=" + (lake.kind() == MARIADB ? '"' : '\'') + SECRET));
  }

  @Test
  void unreachableServer() throws IOException {
    // Bound but not listening: the port is ours and refuses connections.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      int port = reserved.getLocalPort();
      for (String address :
          List.of(
              "postgresql://127.0.0.1:" + port + "/lake?user=u&password=" + SECRET,
              "mysql://127.0.0.1:" + port + "/lake?user=u&password=" + SECRET,
              "postgres:host=127.0.0.1 port=" + port + " dbname=lake user=u password=" + SECRET)) {
        assertRefused("08001", Lake.URL_PREFIX + address)
            .hasMessageContainingAll("127.0.0.1", String.valueOf(port));
      }
    }
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void unknownDatabase(Lake lake) {
    assertRefused("08001", lake.url().replace("?", "_absent?")).hasMessageContaining("_absent");
  }

  @OnEveryCatalog(only = {POSTGRESQL, MARIADB})
  void wrongPassword(Lake lake) throws SQLException {
    // An open connection with the right password must not let another in.
    lake.connect();
    String address = lake.catalog().referenceAddress();
    assertRefused("28000", lake.url("password=" + SECRET)).hasMessageContaining("password");
    assertRefused(
        "28000", Lake.URL_PREFIX + address.replaceFirst("password=.*", "password=" + SECRET));
    assertState("28000", () -> lake.connect("password=" + SECRET))
        .satisfies(BadConnectionTest::assertNoSecret);
  }

  @OnEveryCatalog(only = {DUCKDB, SQLITE})
  void fileThatIsNoDatabase(Lake lake) throws IOException {
    String text = "id,name\n" + "1,pear\n".repeat(2000);
    Files.writeString(lake.catalogFile(), text);
    assertRefused("08001", lake.url()).hasMessageContaining(lake.catalogFile().toString());
    assertThat(lake.catalogFile()).hasContent(text);
    assertThat(Folders.contents(lake.folder())).containsExactly(lake.catalogFile());
  }

  @OnEveryCatalog(only = {DUCKDB, SQLITE})
  void fileOfTheOtherDatabase(Lake lake) throws IOException, SQLException {
    lake.execute("CREATE TABLE t (n INTEGER)");
    Path file = lake.catalogFile();
    byte[] bytes = Files.readAllBytes(file);
    String prefix = lake.kind() == DUCKDB ? "sqlite:" : "duckdb:";
    assertRefused("08001", Lake.URL_PREFIX + prefix + file).hasMessageContaining(file.toString());
    assertThat(file).hasBinaryContent(bytes);
  }

  @OnEveryCatalog(only = DUCKDB)
  void duckDbFileOpenInAnotherProcess(Lake lake) throws IOException, SQLException {
    try (SqlProcess other =
        SqlProcess.start(lake.folder(), lake.url(), "CREATE TABLE t AS SELECT 7", "FROM t")) {
      assertThat(other.rows()).containsExactly("7");
      assertRefused("55P03", lake.url()).hasMessageContainingAll("lake.ducklake", "sqlite:");
    }
    assertRows(lake.connect(), "FROM t").containsExactly("7");
  }

  @OnEveryCatalog(only = DUCKDB)
  void theLastConnectionReleasesADuckDbFile(Lake lake) throws IOException, SQLException {
    Sql.execute(lake.connect(), "CREATE TABLE t AS SELECT 7");
    assertRows(lake.connect("read_only=true"), "FROM t").containsExactly("7");
    lake.disconnect();
    assertThat(SqlProcess.run(lake.folder(), lake.url(), "FROM t")).containsExactly("7");
  }

  @OnEveryCatalog(only = SQLITE)
  void sqliteFileLockedByAnotherProcess(Lake lake) throws IOException, SQLException {
    lake.execute("CREATE TABLE t AS SELECT 7");
    try (SqlProcess other =
        SqlProcess.start(
            lake.folder(),
            "jdbc:sqlite:" + lake.catalogFile(),
            "PRAGMA locking_mode = EXCLUSIVE",
            "BEGIN EXCLUSIVE")) {
      assertThat(other.rows()).containsExactly("exclusive");
      assertRefused("55P03", lake.url("busy_timeout=100")).hasMessageContaining("lock");
    }
    assertRows(lake.connect(), "FROM t").containsExactly("7");
  }

  @OnEveryCatalog(only = POSTGRESQL)
  void postgresTableLockedForLongerThanTheServerWaits(Lake lake) throws SQLException {
    lake.execute("CREATE TABLE t AS SELECT 7");
    String database = ((PostgresCatalog) lake.catalog()).database();
    lake.editCatalog("ALTER DATABASE " + database + " SET lock_timeout = '100ms'");
    try (Connection other = lake.catalog().connect()) {
      Sql.execute(other, "BEGIN", "LOCK TABLE ducklake_snapshot");
      assertState("55P03", () -> Sql.rows(lake.connect(), "FROM t")).hasMessageContaining("lock");
    }
    assertRows(lake.connect(), "FROM t").containsExactly("7");
  }

  @OnEveryCatalog
  void relativeDataPathThatIsNotBelowTheWorkingDirectory(Lake lake)
      throws IOException, SQLException {
    ArchivedLake.unpack("basics", lake);
    assertRefused("08001", lake.url("data_path=")).hasMessageContaining("override_data_path");
  }

  private static AbstractThrowableAssert<?, Throwable> assertRefused(String state, String url) {
    return assertState(state, () -> DriverManager.getConnection(url).close())
        .satisfies(BadConnectionTest::assertNoSecret);
  }

  private static void assertNoSecret(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain(SECRET);
  }
}
