package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lake's stored options. The narrowest scope that sets one wins. */
public record LakeOptions(List<Entry> entries) {
  /** One row of the catalog's metadata; a scope is {@code schema}, {@code table} or absent. */
  public record Entry(String key, String value, @Nullable String scope, @Nullable Long scopeId) {
    public boolean sameOptionAs(Entry other) {
      return key.equals(other.key)
          && Objects.equals(scope, other.scope)
          && Objects.equals(scopeId, other.scopeId);
    }
  }

  /** The name of an object's scope; none for the whole lake. */
  public static @Nullable String scopeOf(@Nullable LakeObject object) {
    return object == null ? null : object instanceof Schema ? "schema" : "table";
  }

  /** The options that are set for this very object. */
  public Map<String, String> of(LakeObject object) {
    return entries.stream()
        .filter(entry -> entry.sameOptionAs(new Entry(entry.key, "", scopeOf(object), object.id())))
        .collect(Collectors.toMap(Entry::key, Entry::value, (first, second) -> first));
  }

  public boolean flag(String key, Table table, boolean otherwise) {
    return forTable(key, table).map("true"::equalsIgnoreCase).orElse(otherwise);
  }

  public Optional<String> global(String key) {
    return find(key, null, null);
  }

  public Optional<String> forTable(String key, Table table) {
    return find(key, "table", table.id())
        .or(() -> find(key, "schema", table.schemaId()))
        .or(() -> global(key));
  }

  private Optional<String> find(String key, @Nullable String scope, @Nullable Long scopeId) {
    Entry wanted = new Entry(key, "", scope, scopeId);
    return entries.stream().filter(wanted::sameOptionAs).map(Entry::value).findFirst();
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
