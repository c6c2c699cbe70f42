package org.ducklakejdbc.query;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.listing.LakeListing;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Macro;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Relation;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.View;
import org.ducklakejdbc.metadata.prune.Literal;
import org.ducklakejdbc.query.Context.Owner;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.Target;
import org.ducklakejdbc.sql.query.Bindings;
import org.ducklakejdbc.sql.query.Call;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.query.Inspection;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.query.Resolver;
import org.ducklakejdbc.sql.query.Rewriter;
import org.ducklakejdbc.sql.query.TimeTravel;
import org.ducklakejdbc.sql.query.ViewText;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names of one text: temporary objects, then the lake's, then DuckDB's system views.
 */
final class LakeResolver implements Resolver {
  private final Rewriting rewriting;
  private final Workspace workspace;
  private final Context context;

  LakeResolver(Rewriting rewriting, Context context) {
    this.rewriting = rewriting;
    this.workspace = rewriting.workspace;
    this.context = context;
  }

  static String rewrite(Query query, Rewriting rewriting, Context context) {
    return Rewriter.rewrite(query, new LakeResolver(rewriting, context.deeper(query.depth())));
  }

  Optional<LakeView> lake() {
    return context.travelled() != null ? Optional.of(context.travelled()) : workspace.lake();
  }

  private Optional<NameLookup> lookup() {
    return context.owner() == Owner.SYSTEM
        ? Optional.empty()
        : lake()
            .map(view -> new NameLookup(workspace.lakeName(), view.definitions(), context.path()));
  }

  /** The lake's table or view of a name, unless a temporary one hides it. */
  Optional<Relation> find(List<String> name) {
    boolean hidden =
        context.owner() != Owner.LAKE_VIEW && workspace.temporaries().hasRelation(name);
    return hidden ? Optional.empty() : lookup().flatMap(lookup -> lookup.relation(name));
  }

  @Override
  public Optional<Target> relation(List<String> name, @Nullable TimeTravel at) {
    if (at != null && !workspace.temporaries().hasRelation(name) && lake().isPresent()) {
      LakeResolver then = new LakeResolver(rewriting, context.at(travel(at)));
      Optional<Target> target = then.relation(name, null);
      if (target.isEmpty()
          && workspace.attachedDatabases().stream()
              .noneMatch(database -> Names.same(database, name.get(0)))) {
        throw then.noSuchTable(name);
      }
      return target;
    }
    Relation relation = find(name).orElse(null);
    if (relation instanceof Table table) {
      return Optional.of(new TableTarget(rewriting, context, lake().orElseThrow(), table));
    } else if (relation instanceof View view) {
      return Optional.of(
          new ViewTarget(workspace.pathOf(lake().orElseThrow(), view), () -> query(view, context)));
    }
    return engineRelation(name);
  }

  String query(View view, Context around) {
    Definitions definitions = lake().orElseThrow().definitions();
    SearchPath own =
        SearchPath.of(workspace.lakeName(), definitions.pathOf(definitions.schemaOf(view)));
    return rewrite(
        ViewText.query(view, workspace.lakeName()),
        rewriting,
        around.inside("view " + definitions.dottedName(view), Owner.LAKE_VIEW, own));
  }

  /** A name that is not the lake's. Only a system view has to be replaced. */
  Optional<Target> engineRelation(List<String> name) {
    String simple = name.get(name.size() - 1);
    if (context.owner() != Owner.SYSTEM && workspace.temporaries().hasRelation(name)) {
      renewTemporary(true, name);
      return Optional.empty();
    }
    String qualifier = name.size() == 1 ? "" : Names.fold(name.get(name.size() - 2));
    for (String schema :
        qualifier.isEmpty() || qualifier.equals("system")
            ? List.of(Schema.MAIN, "pg_catalog")
            : List.of(qualifier)) {
      Optional<String> definition = workspace.facts().systemView(schema, simple);
      if (definition.isPresent()) {
        return Optional.of(
            new ViewTarget(
                List.of("system", schema, simple),
                () -> system(ViewText.queryOf(definition.get()))));
      }
    }
    lookup()
        .ifPresent(
            lookup ->
                rewriting.unresolved.add(new Rewriting.Unresolved(name, () -> noSuchTable(name))));
    return Optional.empty();
  }

  private LakeException noSuchTable(List<String> name) {
    return lookup()
        .orElseThrow()
        .noSuchTable(
            name,
            context.travelled() == null
                ? ""
                : " at version " + context.travelled().snapshot().id());
  }

  String system(Query query) {
    return rewrite(
        query,
        rewriting,
        context.inside("system " + context.enclosing().size(), Owner.SYSTEM, context.path()));
  }

  /** The lake at an AT clause's snapshot or, if a statement is only described, as it is now. */
  private LakeView travel(TimeTravel at) {
    LakeView view = lake().orElseThrow();
    Literal literal = at.value().literal(rewriting.parameters);
    Object value =
        at.byVersion()
                && literal instanceof Literal.Exact exact
                && exact.value().scale() == 0
                && exact.value().precision() < 19
            ? (Object) exact.value().longValue()
            : evaluate(at.value(), at.byVersion() ? "BIGINT" : "TIMESTAMPTZ");
    if (value == null && context.readsFiles()) {
      throw LakeException.Kind.INVALID_ARGUMENT.error(
          "The " + (at.byVersion() ? "VERSION" : "TIMESTAMP") + " of an AT clause cannot be NULL");
    }
    return value == null
        ? view
        : view.at(
            value instanceof Long id
                ? view.catalog().snapshot(id)
                : view.catalog().snapshotAt(((OffsetDateTime) value).toInstant()));
  }

  /** The value of an expression as a type. */
  @Nullable Object evaluate(Expression expression, String type) {
    if (type.equals("VARCHAR")
        && expression.literal(rewriting.parameters) instanceof Literal.Text text) {
      return text.value();
    }
    Query query = Query.parse("SELECT CAST(" + expression.sql() + " AS " + type + ") AS value");
    Bindings.Bound bound =
        new Bindings(rewriting.parameters)
            .bindSome(rewrite(query, rewriting, context.with(rewriting.inputs(null), true)));
    try (Rows rows = workspace.engine().query(bound.sql(), bound.values())) {
      return rows.next() ? rows.value(0) : null;
    }
  }

  @Override
  public Optional<Replacement> tableFunction(Call call) {
    Optional<String> provided = rewriting.hooks.provided().apply(call, context.inputs());
    if (provided.isPresent() || renewTemporary(false, call.name())) {
      return provided.map(Replacement.Inlined::new);
    }
    return macro(call.name(), true)
        .or(() -> changeFeed(call))
        .or(
            () ->
                new BuiltIns(this, rewriting, context)
                    .tableFunction(call)
                    .map(Replacement.Inlined::new));
  }

  private Optional<Replacement> changeFeed(Call call) {
    String function = LakeCall.nameOf(call, workspace);
    return lookup()
        .filter(lookup -> FeedCall.FUNCTIONS.contains(function))
        .map(
            lookup ->
                FeedCall.resolve(
                    function,
                    call,
                    new LakeCall(call, workspace, this::evaluate),
                    lake().orElseThrow(),
                    lookup,
                    rewriting,
                    context));
  }

  @Override
  public Optional<Replacement> function(Call call) {
    List<String> method = List.of(call.function());
    if (renewTemporary(false, method)) {
      return Optional.of(new Replacement.Renamed(Quote.name(call.function()), 1));
    }
    // In "a.f()", a is a schema if that has f, and else f's first argument.
    return macro(call.name(), false)
        .or(() -> call.qualifier().isEmpty() ? Optional.empty() : macro(method, false))
        .or(
            () ->
                new BuiltIns(this, rewriting, context)
                    .function(call)
                    .map(Replacement.Inlined::new));
  }

  /** Gives the engine the lake's macro, under a name of its own. The engine does the calling. */
  Optional<Replacement> macro(List<String> name, boolean returnsTable) {
    NameLookup lookup = lookup().orElse(null);
    Macro macro =
        lookup == null || !lookup.definitions().hasMacroNamed(name.get(name.size() - 1))
            ? null
            : lookup.macro(name, returnsTable).orElse(null);
    if (lookup == null || macro == null) {
      return Optional.empty();
    }
    Definitions definitions = lookup.definitions();
    String label = "macro " + definitions.dottedName(macro);
    if (context.enclosing().contains(label) && name.size() == 1) {
      // A macro that wraps the built-in function of its own name.
      return Optional.empty();
    }
    SearchPath path =
        context
            .path()
            .followedBy(
                new SearchPath.Entry(
                    workspace.lakeName(), definitions.pathOf(definitions.schemaOf(macro))));
    String engineName =
        EngineMessages.macroName(
            macro.name(),
            macro.id()
                + "@"
                + (context.travelled() == null ? "now" : context.travelled().snapshot().id())
                + "/"
                + path.hashCode());
    Context inside = routineContext(label, path);
    if (rewriting.renewed.add(engineName)) {
      workspace
          .temporaries()
          .install(
              false,
              engineName,
              rewrite(ViewText.definition(macro, workspace.lakeName()), rewriting, inside));
    }
    return Optional.of(new Replacement.Renamed(Quote.name(engineName), name.size()));
  }

  private boolean renewTemporary(boolean isView, List<String> name) {
    if (context.owner() == Owner.SYSTEM || !workspace.temporaries().has(isView, name)) {
      return false;
    }
    String simple = name.get(name.size() - 1);
    String label = (isView ? "temporary view " : "temporary macro ") + Names.fold(simple);
    if (rewriting.renewed.add(label)) {
      Context now =
          new Context(
              context.owner(),
              workspace.path(),
              null,
              context.inputs(),
              true,
              context.enclosing(),
              context.depth());
      Context inside =
          now.inside(label, isView ? Owner.USER : Owner.MACRO, workspace.path())
              .with(rewriting.inputs(null), true);
      workspace
          .temporaries()
          .renew(isView, simple, definition -> rewrite(definition, rewriting, inside));
    }
    return true;
  }

  /** The engine stores the text, so it cannot have parameters, and must be right for any use. */
  private Context routineContext(String label, SearchPath path) {
    return context.inside(label, Owner.MACRO, path).with(rewriting.inputs(null), true);
  }

  @Override
  public Optional<String> inspect(Inspection inspection) {
    return new BuiltIns(this, rewriting, context).inspect(inspection);
  }

  @Override
  public Optional<String> generatedName(String item) {
    return workspace.generatedName(item);
  }

  @Override
  public Optional<String> parameterFor(Object constant) {
    // The constants of a view do not vary.
    return context.enclosing().isEmpty() ? context.inputs().parameter(constant) : Optional.empty();
  }

  @Override
  public List<@Nullable Object> parameters() {
    return rewriting.parameters;
  }

  /** The lake's objects; views are bound as part of this statement. */
  Optional<LakeListing> listing() {
    return lake()
        .map(
            view ->
                new LakeListing(
                    workspace.lakeName(),
                    view,
                    workspace.facts(),
                    stored -> workspace.viewColumns(view, stored, () -> bind(stored))));
  }

  private List<ResultColumn> bind(View view) {
    Context shape =
        new Context(
            Owner.USER,
            context.path(),
            context.travelled(),
            rewriting.inputs(null),
            false,
            context.enclosing(),
            0);
    return QueryRunner.explained(
        rewriting,
        () -> workspace.engine().describe("FROM (" + query(view, shape) + ")").columns());
  }
}
