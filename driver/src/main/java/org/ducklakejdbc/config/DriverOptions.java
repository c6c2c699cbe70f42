package org.ducklakejdbc.config;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.sqlite.SQLiteConfig;

/** The options that belong to a catalog's own JDBC driver. */
final class DriverOptions {
  /**
   * Those of MariaDB's driver that say how to reach the server. Its others change what statements
   * do.
   */
  private static final List<String> MYSQL =
      List.of(
          "allowPublicKeyRetrieval",
          "connectionAttributes",
          "connectTimeout",
          "enabledSslCipherSuites",
          "enabledSslProtocolSuites",
          "fallbackToSystemKeyStore",
          "fallbackToSystemTrustStore",
          "keyPassword",
          "keyStore",
          "keyStorePassword",
          "keyStoreType",
          "localSocketAddress",
          "restrictedAuth",
          "serverRsaPublicKeyFile",
          "serverSslCert",
          "servicePrincipalName",
          "socketFactory",
          "socketTimeout",
          "sslMode",
          "tcpKeepAlive",
          "tcpKeepCount",
          "tcpKeepIdle",
          "tcpKeepInterval",
          "trustStore",
          "trustStorePassword",
          "trustStoreType",
          "useCompression");

  private final Map<String, String> names = new HashMap<>();

  DriverOptions(CatalogKind kind) {
    if (kind == CatalogKind.SQLITE) {
      for (SQLiteConfig.Pragma pragma : SQLiteConfig.Pragma.values()) {
        add(pragma.getPragmaName());
      }
    } else if (kind == CatalogKind.POSTGRES) {
      for (PGProperty property : PGProperty.values()) {
        // PGHOST and its like repeat the URL, and readOnly would be mistaken for read_only.
        if (!property.getName().startsWith("PG") && property != PGProperty.READ_ONLY) {
          add(property.getName());
        }
      }
      ServerKind.ADDRESS.forEach(this::add);
      add("hostaddr");
      names.put(spelling("target_session_attrs"), "targetServerType");
      names.put(spelling("keepalives"), "tcpKeepAlive");
      names.put(spelling("krbsrvname"), "kerberosServerName");
    } else if (kind == CatalogKind.MYSQL) {
      MYSQL.forEach(this::add);
      ServerKind.ADDRESS.forEach(this::add);
      add("loginTimeout");
      add("socket");
      // The names in DuckDB's mysql extension.
      names.put(spelling("db"), "dbname");
      names.put(spelling("database"), "dbname");
      names.put(spelling("unix_socket"), "socket");
      names.put(spelling("compress"), "useCompression");
      names.put(spelling("ssl_ca"), "serverSslCert");
    }
  }

  private void add(String name) {
    names.put(spelling(name), name);
  }

  /** Most of libpq's names differ from the JDBC driver's only in case and underscores. */
  private static String spelling(String name) {
    return Names.fold(name).replace("_", "");
  }

  /** The name as the driver spells it, if it has such an option. */
  @Nullable String find(String name) {
    return names.get(spelling(name));
  }

  Collection<String> names() {
    return names.values();
  }
}
