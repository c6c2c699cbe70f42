package org.ducklakejdbc.config;

import java.util.Set;
import java.util.StringJoiner;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** What differs between the addresses of the servers that can hold a catalog. */
enum ServerKind {
  POSTGRES("PostgreSQL", "postgresql", 5432, "postgres:dbname=lake host=localhost", '\''),
  MYSQL("MySQL", "mysql", 3306, "mysql:db=lake host=localhost", '"');

  /** The options that make up an address, under libpq's names. */
  static final Set<String> ADDRESS = Set.of("host", "port", "dbname");

  private static final int HIGHEST_PORT = 65535;

  private final String title;
  private final String scheme;
  private final int defaultPort;
  private final String keywordForm;
  private final char quote;

  ServerKind(String title, String scheme, int defaultPort, String keywordForm, char quote) {
    this.title = title;
    this.scheme = scheme;
    this.defaultPort = defaultPort;
    this.keywordForm = keywordForm;
    this.quote = quote;
  }

  /** What surrounds a value of the keyword form that has spaces. */
  char quote() {
    return quote;
  }

  LakeException malformedUrl(String why) {
    return Kind.CANNOT_CONNECT.error(
        "Malformed %s URL: %s. The form is %s://user:password@host:%s/database?option=value; in a password, write / as %%2F and ? as %%3F."
            .formatted(title, why, scheme, defaultPort));
  }

  LakeException malformedKeywords(String why) {
    return Kind.CANNOT_CONNECT.error(
        "Malformed %s connection string: %s. The form is %s; put a value that has spaces or \"?\" in %s quotes."
            .formatted(title, why, keywordForm, quote == '"' ? "double" : "single"));
  }

  LakeException noUnixSockets() {
    return Kind.UNSUPPORTED.error(
        "Unix sockets are not supported for a "
            + title
            + " catalog. Use a host name, such as localhost.");
  }

  /** Lists of hosts and of ports, as a JDBC URL has them. */
  String servers(String hostList, String portList) {
    String[] hosts = hostList.split(",", -1);
    String[] ports = portList.split(",", -1);
    if (ports.length != 1 && ports.length != hosts.length) {
      throw Kind.CANNOT_CONNECT.error(
          "Give one port for all " + title + " hosts, or one for each.");
    }
    StringJoiner servers = new StringJoiner(",");
    for (int i = 0; i < hosts.length; i++) {
      servers.add(host(hosts[i].strip()) + ":" + port(ports[ports.length == 1 ? 0 : i].strip()));
    }
    return servers.toString();
  }

  private String host(String host) {
    if (host.startsWith("/")) {
      throw noUnixSockets();
    }
    if (host.matches("[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*(%\\w+)?")) {
      return "[" + host + "]";
    }
    if (!host.matches("[\\p{L}\\p{N}._-]*")) {
      throw Kind.CANNOT_CONNECT.error(
          "The " + title + " host is neither a host name nor an IP address.");
    }
    return host.isEmpty() ? "localhost" : host;
  }

  private int port(String text) {
    int port = text.isEmpty() ? defaultPort : text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > HIGHEST_PORT) {
      throw Kind.CANNOT_CONNECT.error(
          "The " + title + " port must be a number from 1 to " + HIGHEST_PORT + ".");
    }
    return port;
  }
}
