package org.ducklakejdbc.config;

import java.util.Map;
import java.util.Set;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.catalog.CatalogLocation;
import org.jspecify.annotations.Nullable;

/** Puts a MySQL or MariaDB catalog's options into the terms of MariaDB's JDBC driver. */
final class MySqlLocation {
  private static final Set<String> SSL_MODES =
      Set.of(
          "disable",
          "disabled",
          "preferred",
          "trust",
          "required",
          "verify-ca",
          "verify-full",
          "verify-identity");

  private MySqlLocation() {}

  static CatalogLocation.MySql of(Options options) {
    Map<String, String> properties = options.forServer();
    if (properties.containsKey("socket")) {
      throw ServerKind.MYSQL.noUnixSockets();
    }
    String servers =
        ServerKind.MYSQL.servers(
            properties.getOrDefault("host", ""), properties.getOrDefault("port", ""));
    String database = properties.get("dbname");
    if (database == null) {
      throw ServerKind.MYSQL.malformedUrl("it names no database");
    }
    properties.keySet().removeAll(ServerKind.ADDRESS);
    String seconds = properties.remove("loginTimeout");
    if (seconds != null) {
      if (!seconds.matches("\\d{1,6}")) {
        throw Kind.CANNOT_CONNECT.error("The option loginTimeout must be a number of seconds.");
      }
      properties.putIfAbsent("connectTimeout", seconds + "000");
    }
    if (properties.containsKey("serverSslCert") || properties.containsKey("trustStore")) {
      // As in MySQL's own client, naming an authority asks for the check.
      properties.putIfAbsent("sslMode", "verify-ca");
    }
    properties.computeIfPresent("sslMode", (name, mode) -> sslMode(mode));
    return new CatalogLocation.MySql(servers, database, Map.copyOf(properties));
  }

  /** Null for the default, which MariaDB's driver has no name for. */
  private static @Nullable String sslMode(String given) {
    String mode = Names.fold(given).replace('_', '-');
    if (!SSL_MODES.contains(mode)) {
      throw Kind.CANNOT_CONNECT.error(
          "The option sslMode must be disabled, preferred, required, verify_ca or verify_identity.");
    }
    return switch (mode) {
      case "preferred" -> null;
      case "verify-identity" -> "verify-full";
      default -> mode;
    };
  }
}
