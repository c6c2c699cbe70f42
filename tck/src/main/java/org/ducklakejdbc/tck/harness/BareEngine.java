package org.ducklakejdbc.tck.harness;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** DuckDB through its own driver: the oracle of tests and the baseline of the benchmark. */
public final class BareEngine {
  private BareEngine() {}

  /** A new database in memory. */
  public static Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:", offline());
  }

  public static Connection open(Path file) throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:" + file, offline());
  }

  public static Properties offline() {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    return properties;
  }
}
