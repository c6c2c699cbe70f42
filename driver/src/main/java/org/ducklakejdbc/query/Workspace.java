package org.ducklakejdbc.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.engine.Loans;
import org.ducklakejdbc.lake.Instance;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.listing.EngineFacts;
import org.ducklakejdbc.listing.EngineTexts;
import org.ducklakejdbc.listing.SystemFunctions;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Relation;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.View;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;

/** What the statements of one session share: its engine connection, lake, and place in it. */
public final class Workspace {
  private final Instance instance;
  private final EngineConnection engine;
  private final String lakeName;
  private final Supplier<Optional<LakeView>> lake;
  private final Temporaries temporaries;
  private final EngineFacts facts;
  private final Cache<String, Optional<String>> generatedNames =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(500).build();
  private final Set<String> settingsAgainstPruning = new HashSet<>();
  private final Map<View, List<ResultColumn>> viewColumns = new HashMap<>();
  private Definitions viewColumnsOf = Definitions.NONE;
  private final int[] recentStatements = new int[256];
  private SearchPath path;
  private volatile boolean cancelled;

  /** {@code lake} gives the current transaction's view, and starts one if need be. */
  public Workspace(Instance instance, String lakeName, Supplier<Optional<LakeView>> lake) {
    this.instance = instance;
    this.engine = instance.engine().connect();
    this.lakeName = lakeName;
    this.lake = lake;
    this.temporaries = new Temporaries(engine);
    this.facts = new EngineFacts(engine);
    this.path = SearchPath.of(lakeName, List.of(Schema.MAIN));
  }

  public EngineConnection engine() {
    if (cancelled) {
      throw LakeException.Kind.CANCELLED.error("The statement was cancelled");
    }
    return engine;
  }

  /** Stops the current statement, also if it is between two calls of the engine. */
  public void cancel() {
    cancelled = true;
    engine.cancel();
  }

  public void beginStatement() {
    cancelled = false;
    temporaries.dropStandIns();
  }

  public double progress() {
    return engine.progress();
  }

  public void close() {
    engine.close();
  }

  public Loans newLoans() {
    return instance.engine().newLoans();
  }

  public String lakeName() {
    return lakeName;
  }

  public Optional<LakeView> lake() {
    return lake.get();
  }

  public Optional<NameLookup> lookup() {
    return lake().map(view -> new NameLookup(lakeName, view.definitions(), path));
  }

  public Temporaries temporaries() {
    return temporaries;
  }

  public EngineFacts facts() {
    return facts;
  }

  public SearchPath path() {
    return path;
  }

  public void setPath(SearchPath path) {
    this.path = path;
  }

  /** The databases that the user attached to the engine. Other sessions may have done so too. */
  public List<String> attachedDatabases() {
    return EngineTexts.of(
            engine(), "SELECT database_name FROM system.main.duckdb_databases() WHERE NOT internal")
        .stream()
        .map(row -> row.get(0))
        .filter(name -> !name.equals(SystemFunctions.HIDDEN_DATABASE))
        .toList();
  }

  /** Notes whether a setting now makes the engine compare values otherwise than statistics do. */
  public void changesComparisons(String setting, boolean changes) {
    if (changes) {
      settingsAgainstPruning.add(setting);
    } else {
      settingsAgainstPruning.remove(setting);
    }
  }

  boolean mayPrune() {
    return settingsAgainstPruning.isEmpty();
  }

  /** The name that DuckDB gives a select item: its expression, printed from the parse tree. */
  Optional<String> generatedName(String item) {
    return generatedNames.get(
        item,
        text -> {
          String sql =
              """
              SELECT json_deserialize_sql(tree) FROM (SELECT json_serialize_sql($1) AS tree),
                LATERAL (SELECT json_extract(tree, '$.statements[0].node.select_list[0]') AS item)
              WHERE coalesce(item ->> 'alias', '') = '' AND (item ->> 'class') NOT IN ('COLUMN_REF', 'STAR')
                AND NOT regexp_matches(tree, '"columns": ?true')""";
          try (Rows rows = engine().query(sql, List.of("SELECT " + text))) {
            return rows.next()
                ? Optional.ofNullable(rows.text(0))
                    .map(select -> select.substring("SELECT ".length()))
                : Optional.empty();
          }
        });
  }

  public boolean isLake(String catalog) {
    return Names.same(catalog, lakeName);
  }

  /** Whether the engine may hold tables of the user's; a quick test that spares asking it. */
  public boolean hasEngineObjects() {
    return !temporaries.isEmpty() || instance.hasRunAttach();
  }

  public void noteAttach() {
    instance.noteAttach();
  }

  List<String> pathOf(LakeView view, Relation relation) {
    return Stream.concat(Stream.of(lakeName), view.definitions().pathOf(relation).stream())
        .toList();
  }

  /** The schema that a name means in USE: one of the current catalog, else a catalog's. */
  public SearchPath.Entry findSchema(List<String> name) {
    String current = path.current().catalog();
    List<SearchPath.Entry> candidates =
        List.of(
            new SearchPath.Entry(current, name),
            new SearchPath.Entry(
                name.get(0),
                name.size() == 1 ? List.of(Schema.MAIN) : name.subList(1, name.size())));
    for (SearchPath.Entry candidate : candidates) {
      Optional<SearchPath.Entry> found =
          isLake(candidate.catalog()) ? lakeSchema(candidate.schema()) : engineSchema(candidate);
      if (found.isPresent()) {
        return found.get();
      }
    }
    NameLookup lookup = lookup().orElseGet(() -> new NameLookup(lakeName, Definitions.NONE, path));
    if (name.size() > 1
        && !isLake(name.get(0))
        && lookup.schemas(name.subList(0, 1)).isEmpty()
        && attachedDatabases().stream().noneMatch(name.get(0)::equalsIgnoreCase)) {
      throw LakeException.Kind.NO_SUCH_CATALOG.error(
          "Catalog \""
              + name.get(0)
              + "\" does not exist. This connection's lake is \""
              + lakeName
              + "\"");
    }
    throw lookup.noSuchSchema(name);
  }

  private Optional<SearchPath.Entry> lakeSchema(List<String> name) {
    return lake()
        .map(LakeView::definitions)
        .flatMap(
            all ->
                all.schema(name).map(schema -> new SearchPath.Entry(lakeName, all.pathOf(schema))));
  }

  private Optional<SearchPath.Entry> engineSchema(SearchPath.Entry wanted) {
    return EngineTexts.of(
            engine(), "SELECT database_name, schema_name FROM system.main.duckdb_schemas()")
        .stream()
        .filter(
            row ->
                !row.get(0).equals(SystemFunctions.HIDDEN_DATABASE)
                    && Names.same(row.get(0), wanted.catalog()))
        .filter(row -> Names.same(row.get(1), String.join(".", wanted.schema())))
        .map(row -> new SearchPath.Entry(row.get(0), List.of(row.get(1))))
        .findFirst();
  }

  /** Remembers the columns of views until the lake's definitions change. */
  List<ResultColumn> viewColumns(LakeView view, View stored, Supplier<List<ResultColumn>> binder) {
    if (!view.definitions().equals(viewColumnsOf)) {
      viewColumns.clear();
      viewColumnsOf = view.definitions();
    }
    List<ResultColumn> columns = viewColumns.get(stored);
    if (columns == null) {
      columns = binder.get();
      viewColumns.put(stored, columns);
    }
    return columns;
  }

  /** Whether this session has probably run some SQL lately. Notes that it does now. */
  boolean hasRun(String sql) {
    int hash = sql.hashCode();
    int slot = Math.floorMod(hash, recentStatements.length);
    boolean known = recentStatements[slot] == hash;
    recentStatements[slot] = hash;
    return known;
  }
}
