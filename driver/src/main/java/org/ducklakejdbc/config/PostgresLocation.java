package org.ducklakejdbc.config;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.catalog.CatalogLocation;
import org.postgresql.PGProperty;

/** Puts a PostgreSQL catalog's options into the terms of PostgreSQL's JDBC driver. */
final class PostgresLocation {

  // The self-contained jar moves this package, and with it values such as that of sslfactory.
  private static final Pattern DRIVER_PACKAGE = Pattern.compile("^org\\.postgresql\\.");

  private PostgresLocation() {}

  /** The database's name, which is the user's by default. */
  static String database(Options options) {
    String user =
        requireNonNullElse(options.text(ConnectionOption.USER), System.getProperty("user.name"));
    return options.passedThrough().getOrDefault("dbname", user);
  }

  static CatalogLocation.Postgres of(Options options) {
    Map<String, String> properties = options.forServer();
    String hosts = properties.getOrDefault("hostaddr", properties.getOrDefault("host", ""));
    String ports = properties.getOrDefault("port", "");
    properties.keySet().removeAll(ServerKind.ADDRESS);
    properties.remove("hostaddr");
    properties.replaceAll(PostgresLocation::translate);
    String url =
        "jdbc:postgresql://"
            + ServerKind.POSTGRES.servers(hosts, ports)
            + "/"
            + PercentCoding.encode(database(options));
    return new CatalogLocation.Postgres(url, Map.copyOf(properties));
  }

  /** Spells libpq's values, and the names of the driver's classes, as the JDBC driver does. */
  private static String translate(String name, String value) {
    if (!Secrets.isSecret(name)
        && !name.equals("user")
        && DRIVER_PACKAGE.matcher(value).lookingAt()) {
      return DRIVER_PACKAGE.matcher(value).replaceFirst(PGProperty.class.getPackageName() + ".");
    }
    return switch (name + "=" + value) {
      case "targetServerType=read-write" -> "primary";
      case "targetServerType=read-only", "targetServerType=standby" -> "secondary";
      case "targetServerType=prefer-standby" -> "preferSecondary";
      case "tcpKeepAlive=1", "loadBalanceHosts=random" -> "true";
      case "tcpKeepAlive=0", "loadBalanceHosts=disable" -> "false";
      default -> value;
    };
  }
}
