package org.ducklakejdbc.jdbc.metadata;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The catalog, schema and name arguments by which a metadata call narrows its answer. */
record Scope(Predicate<String> catalog, Predicate<String> schema, Predicate<String> name) {
  static Scope of(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern) {
    return new Scope(
        NamePattern.exactly(catalog),
        NamePattern.like(schemaPattern),
        NamePattern.like(namePattern));
  }

  /** For the methods that take names, not patterns. */
  static Scope exactly(@Nullable String catalog, @Nullable String schema, @Nullable String name) {
    return new Scope(
        NamePattern.exactly(catalog), NamePattern.exactly(schema), NamePattern.exactly(name));
  }

  boolean covers(String catalogName, String schemaName) {
    return catalog.test(catalogName) && schema.test(schemaName);
  }
}
