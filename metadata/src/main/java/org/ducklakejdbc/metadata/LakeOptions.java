package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The lake's stored options. The narrowest scope that sets one wins. */
public record LakeOptions(List<Entry> entries) {
  /** One row of the catalog's metadata; a scope is {@code schema}, {@code table} or absent. */
  public record Entry(String key, String value, @Nullable String scope, @Nullable Long scopeId) {}

  public Optional<String> global(String key) {
    return find(key, null, null);
  }

  public Optional<String> forTable(String key, Table table) {
    return find(key, "table", table.id())
        .or(() -> find(key, "schema", table.schemaId()))
        .or(() -> global(key));
  }

  private Optional<String> find(String key, @Nullable String scope, @Nullable Long scopeId) {
    return entries.stream()
        .filter(entry -> entry.key.equals(key) && Objects.equals(entry.scope, scope))
        .filter(entry -> scope == null || Objects.equals(entry.scopeId, scopeId))
        .map(Entry::value)
        .findFirst();
  }

  public OptionalLong number(String key, Table table) {
    Optional<String> text = forTable(key, table);
    try {
      return text.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text.get()));
    } catch (NumberFormatException notANumber) {
      throw LakeException.Kind.CORRUPT.error(
          "The lake's option " + key + " is \"" + text.get() + "\", which is not a number");
    }
  }
}
