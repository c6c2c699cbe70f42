package org.ducklakejdbc.config;

import static java.util.Objects.requireNonNullElse;
import static org.ducklakejdbc.metadata.LakeException.Kind.CANNOT_CONNECT;
import static org.ducklakejdbc.metadata.LakeException.Kind.UNSUPPORTED;

import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.catalog.CatalogLocation;
import org.postgresql.PGProperty;

/** Puts a PostgreSQL catalog's options into the terms of PostgreSQL's JDBC driver. */
final class PostgresLocation {
  private static final int DEFAULT_PORT = 5432;
  private static final int HIGHEST_PORT = 65535;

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
    Map<String, String> properties = new HashMap<>(options.passedThrough());
    String hosts = properties.getOrDefault("hostaddr", properties.getOrDefault("host", ""));
    String ports = properties.getOrDefault("port", "");
    properties.keySet().removeAll(DriverOptions.POSTGRES_ADDRESS);
    properties.replaceAll(PostgresLocation::translate);
    options.ifGiven(ConnectionOption.USER, user -> properties.put("user", user));
    options.ifGiven(ConnectionOption.PASSWORD, password -> properties.put("password", password));
    String url =
        "jdbc:postgresql://"
            + servers(hosts, ports)
            + "/"
            + PercentCoding.encode(database(options));
    return new CatalogLocation.Postgres(url, Map.copyOf(properties));
  }

  private static String servers(String hostList, String portList) {
    String[] hosts = hostList.split(",", -1);
    String[] ports = portList.split(",", -1);
    if (ports.length != 1 && ports.length != hosts.length) {
      throw CANNOT_CONNECT.error("Give one port for all PostgreSQL hosts, or one for each.");
    }
    StringJoiner servers = new StringJoiner(",");
    for (int i = 0; i < hosts.length; i++) {
      servers.add(host(hosts[i].strip()) + ":" + port(ports[ports.length == 1 ? 0 : i].strip()));
    }
    return servers.toString();
  }

  private static String host(String host) {
    if (host.startsWith("/")) {
      throw UNSUPPORTED.error(
          "Unix sockets are not supported for a PostgreSQL catalog. Use a host name, such as localhost.");
    }
    if (host.matches("[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*(%\\w+)?")) {
      return "[" + host + "]";
    }
    if (!host.matches("[\\p{L}\\p{N}._-]*")) {
      throw CANNOT_CONNECT.error("The PostgreSQL host is neither a host name nor an IP address.");
    }
    return host.isEmpty() ? "localhost" : host;
  }

  private static int port(String text) {
    int port =
        text.isEmpty() ? DEFAULT_PORT : text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > HIGHEST_PORT) {
      throw CANNOT_CONNECT.error(
          "The PostgreSQL port must be a number from 1 to " + HIGHEST_PORT + ".");
    }
    return port;
  }

  /** Spells libpq's values, and the names of the driver's classes, as the JDBC driver does. */
  private static String translate(String name, String value) {
    if (!Secrets.isSecret(name) && DRIVER_PACKAGE.matcher(value).lookingAt()) {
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
