package org.ducklakejdbc.clients.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.ducklakejdbc.clients.Tree;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;

/** What a contender connects to: by {@code connector} in this JVM, and by the rest in another. */
record Database(
    String name,
    Connector connector,
    Path jar,
    String driverClass,
    String url,
    Map<?, ?> properties,
    List<String> setUp) {
  interface Connector {
    Connection connect() throws SQLException;
  }

  private static final String DUCKDB_DRIVER = "org.duckdb.DuckDBDriver";

  static Database ours(Lake lake) {
    return new Database(
        "the driver",
        lake::connect,
        Tree.DRIVER_JAR,
        "org.ducklakejdbc.DuckLakeDriver",
        lake.url(),
        Map.of(),
        List.of());
  }

  /**
   * DuckDB's own driver, which the self-contained jar holds but does not register, on a file in
   * DuckDB's own format.
   */
  static Database duckDb(Path file) throws ReflectiveOperationException {
    Driver driver =
        Class.forName(DUCKDB_DRIVER).asSubclass(Driver.class).getConstructor().newInstance();
    String url = "jdbc:duckdb:" + file;
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    return new Database(
        "DuckDB",
        () -> driver.connect(url, offline),
        Tree.DRIVER_JAR,
        DUCKDB_DRIVER,
        url,
        offline,
        List.of());
  }

  static Database peer(Reference peer, Path jar, Lake lake) {
    return new Database(
        "the peer",
        () -> peer.connect(lake),
        jar,
        DUCKDB_DRIVER,
        "jdbc:duckdb:",
        peer.properties(),
        List.of(Reference.attach(lake)));
  }
}
