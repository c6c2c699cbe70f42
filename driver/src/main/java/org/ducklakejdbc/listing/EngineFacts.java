package org.ducklakejdbc.listing;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.jspecify.annotations.Nullable;

/** What is the same in every instance of the engine, asked once and only if needed. */
public final class EngineFacts {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Map<String, Map<String, String>> ANSWERS = new ConcurrentHashMap<>();

  private final EngineConnection engine;

  public EngineFacts(EngineConnection engine) {
    this.engine = engine;
  }

  private Map<String, String> ask(String sql) {
    Map<String, String> known = ANSWERS.get(sql);
    if (known == null) {
      known = new HashMap<>();
      for (List<String> row : EngineTexts.of(engine, sql)) {
        known.put(row.get(0), row.get(1));
      }
      ANSWERS.put(sql, known);
    }
    return known;
  }

  public Set<String> keywords() {
    return ask("SELECT keyword_name, keyword_category FROM system.main.duckdb_keywords()").keySet();
  }

  /** The names of the built-in table functions and table macros. */
  public Set<String> tableFunctions() {
    return ask("SELECT function_name, function_type FROM system.main.duckdb_functions() WHERE database_name = 'system' AND function_type IN ('table', 'table_macro')")
        .keySet();
  }

  /** A name as DuckDB prints it: quoted only if it has to be. */
  public String spell(String name) {
    return PLAIN_NAME.matcher(name).matches() && !keywords().contains(Names.fold(name))
        ? name
        : Quote.name(name);
  }

  public String spell(List<String> path) {
    return path.stream().map(this::spell).collect(joining("."));
  }

  String sizeText(long bytes) {
    return EngineTexts.of(engine, "SELECT system.main.format_bytes(" + bytes + ")").get(0).get(0);
  }

  @Nullable String typeId(String baseName) {
    return ask("SELECT logical_type, min(type_oid) FROM system.main.duckdb_types() WHERE internal AND type_oid IS NOT NULL GROUP BY ALL")
        .get(baseName);
  }

  /** The CREATE statement of a built-in view, such as one of information_schema. */
  public Optional<String> systemView(String schema, String name) {
    return Optional.ofNullable(
        ask("SELECT schema_name || '.' || view_name, sql FROM system.main.duckdb_views() WHERE database_name = 'system'")
            .get(Names.fold(schema + "." + name)));
  }
}
