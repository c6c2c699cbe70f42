package org.ducklakejdbc.tck.harness;

import static org.ducklakejdbc.tck.harness.Sql.literal;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Properties;

/**
 * DuckDB's JDBC driver with its ducklake extension, in a class loader of its own because it is
 * another version than our engine. Make at most one in a JVM: it loads a native library.
 */
public final class Reference {
  private final Path jar;
  private final Driver driver;
  private final Properties properties = BareEngine.offline();

  /**
   * Loads the driver.
   *
   * @param jar a duckdb_jdbc jar in which {@code LOAD ducklake} works
   * @param properties connection properties, as in {@code a=1,b=2}
   */
  public Reference(Path jar, String properties) throws IOException, ReflectiveOperationException {
    this.jar = jar;
    URL[] classPath = {jar.toRealPath().toUri().toURL()};
    this.driver =
        new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())
            .loadClass("org.duckdb.DuckDBDriver")
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
    Arrays.stream(properties.split(",", -1))
        .filter(property -> !property.isBlank())
        .forEach(property -> this.properties.putAll(Lake.parseOptions(property)));
  }

  /** Attaches the lake, creating it if need be, and makes it the default database. */
  public Connection connect(Lake lake) throws SQLException {
    Connection connection = lake.own(driver.connect("jdbc:duckdb:", properties));
    Sql.execute(connection, attach(lake));
    return connection;
  }

  /** What {@link #connect} runs on a new connection. */
  public static String[] attach(Lake lake) {
    Catalog catalog = lake.catalog();
    return new String[] {
      "LOAD ducklake",
      "ATTACH %s AS %s (DATA_PATH %s)"
          .formatted(
              literal("ducklake:" + catalog.referenceAddress()),
              Lake.NAME,
              literal(lake.dataPath())),
      "USE " + Lake.NAME
    };
  }

  public Path jar() {
    return jar;
  }

  public Properties properties() {
    return (Properties) properties.clone();
  }

  /** A second connection to the instance, and the lake, of one of these. */
  public static Connection another(Connection first) throws SQLException {
    try {
      Connection second = (Connection) first.getClass().getMethod("duplicate").invoke(first);
      Sql.execute(second, "USE " + Lake.NAME);
      return second;
    } catch (ReflectiveOperationException failure) {
      throw new SQLException(failure);
    }
  }
}
