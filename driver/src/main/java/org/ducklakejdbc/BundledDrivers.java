package org.ducklakejdbc;

import java.lang.invoke.MethodHandles;
import java.security.CodeSource;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.duckdb.DuckDBDriver;
import org.sqlite.JDBC;

/**
 * Keeps the drivers inside the self-contained jar out of {@link DriverManager}, where they would
 * answer an application's own DuckDB, SQLite, PostgreSQL and MariaDB URLs.
 */
final class BundledDrivers {
  private static boolean done;

  private BundledDrivers() {}

  /** A driver registers when its class is initialised, so this does that early and undoes it. */
  static synchronized void keepPrivate() throws SQLException {
    if (done) {
      return;
    }
    for (Class<?> type :
        List.of(
            DuckDBDriver.class,
            JDBC.class,
            org.postgresql.Driver.class,
            org.mariadb.jdbc.Driver.class)) {
      if (isBundled(type)) {
        initialise(type);
        for (Driver registered : DriverManager.drivers().filter(type::isInstance).toList()) {
          DriverManager.deregisterDriver(registered);
        }
      }
    }
    done = true;
  }

  private static boolean isBundled(Class<?> type) {
    CodeSource ours = BundledDrivers.class.getProtectionDomain().getCodeSource();
    return ours != null
        && ours.equals(type.getProtectionDomain().getCodeSource())
        && !isAdvertised(type);
  }

  /**
   * Whether a service file names the driver. Then the application has its own copy, which ours
   * shadows, or has merged both into one jar; either way it relies on the registration.
   */
  private static boolean isAdvertised(Class<?> type) {
    try {
      return ServiceLoader.load(Driver.class, type.getClassLoader()).stream()
          .anyMatch(provider -> provider.type() == type);
    } catch (ServiceConfigurationError brokenServiceFile) {
      return true;
    }
  }

  private static void initialise(Class<?> type) {
    try {
      MethodHandles.lookup().ensureInitialized(type);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A JDBC driver's class must be public", e);
    }
  }
}
