package org.ducklakejdbc.config;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.sqlite.SQLiteConfig;

/** The options that belong to a catalog's own JDBC driver, as that driver lists them. */
final class DriverOptions {
  /** libpq's keywords for what the JDBC driver takes in its URL. */
  static final Set<String> POSTGRES_ADDRESS = Set.of("host", "hostaddr", "port", "dbname");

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
      POSTGRES_ADDRESS.forEach(this::add);
      names.put(spelling("target_session_attrs"), "targetServerType");
      names.put(spelling("keepalives"), "tcpKeepAlive");
      names.put(spelling("krbsrvname"), "kerberosServerName");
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
