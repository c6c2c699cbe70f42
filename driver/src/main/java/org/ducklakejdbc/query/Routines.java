package org.ducklakejdbc.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.ducklakejdbc.listing.SystemFunctions;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.Macro;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.query.Context.Owner;
import org.ducklakejdbc.sql.query.Call;
import org.ducklakejdbc.sql.query.Resolver.Replacement;
import org.ducklakejdbc.sql.query.ViewText;

/** Gives the engine the macros and temporary views that one text uses, as they are now. */
final class Routines {
  private final Rewriting rewriting;
  private final Workspace workspace;
  private final Context context;
  private final LakeNames names;
  private int viewsSetApart;

  Routines(Rewriting rewriting, Context context) {
    this.rewriting = rewriting;
    this.workspace = rewriting.workspace;
    this.context = context;
    this.names = new LakeNames(workspace, context.path(), context.travelled());
  }

  /**
   * A macro's body sees the common tables of its caller. The engine knows which are in scope, and
   * gets the lake's table by name if it asks for it after all.
   */
  boolean mayBeCallersCommonTable(List<String> name) {
    return context.owner() == Owner.MACRO
        && context.travelled() == null
        && name.size() == 1
        && rewriting.commonTables.contains(Names.fold(name.get(0)))
        && !workspace.temporaries().hasRelation(name)
        && names.relation(name).isPresent()
        && names
            .relation(name)
            .map(LakeNames.Found::object)
            .equals(workspace.names().relation(name).map(LakeNames.Found::object));
  }

  /**
   * The engine puts a macro's arguments in place of every name that a parameter has, so a view's
   * text must not be part of a macro's.
   */
  String apartFromMacro(String query) {
    long snapshot = context.travelled() == null ? -1 : context.travelled().snapshot().id();
    // The same in every statement, so that the macro's text need not change.
    String place =
        context.enclosing().get(context.enclosing().size() - 1)
            + " "
            + context.path()
            + " "
            + snapshot
            + " "
            + viewsSetApart++;
    String name =
        SystemFunctions.INTERNAL_PREFIX + "view_" + UUID.nameUUIDFromBytes(place.getBytes(UTF_8));
    workspace.temporaries().standIn(name, query);
    return "FROM temp.main." + Quote.name(name);
  }

  /** A macro may read a temporary view whose name it is given. */
  void renewViewsNamedIn(Call call) {
    if (!workspace.temporaries().isEmpty()) {
      String given =
          Names.fold(
              call.tokens().text(call.range())
                  + rewriting.parameters.stream().filter(String.class::isInstance).toList());
      Set<String> words = Set.copyOf(Arrays.asList(given.split("[^\\p{L}\\p{N}_$]+", -1)));
      for (String view : workspace.temporaries().texts(true).keySet()) {
        if (words.contains(Names.fold(view))
            || (!view.matches("\\w+") && given.contains(Names.fold(view)))) {
          renewTemporary(true, List.of(view));
        }
      }
    }
  }

  /** Gives the engine the lake's macro, under a name of its own. The engine does the calling. */
  Optional<Replacement> macro(List<String> name, boolean returnsTable) {
    LakeNames.Found<Macro> found =
        context.owner() == Owner.SYSTEM ? null : names.macro(name, returnsTable).orElse(null);
    if (found == null) {
      return Optional.empty();
    }
    Macro macro = found.object();
    String lakeName = found.lake().name();
    Definitions definitions = found.lake().definitions();
    String label = "macro " + lakeName + "." + definitions.dottedName(macro);
    if (context.enclosing().contains(label) && name.size() == 1) {
      // A macro that wraps the built-in function of its own name.
      return Optional.empty();
    }
    SearchPath.Entry own =
        new SearchPath.Entry(lakeName, definitions.pathOf(definitions.schemaOf(macro)));
    // Called from another catalog, it still means the tables of its own lake.
    SearchPath path =
        Names.same(context.path().current().catalog(), lakeName)
            ? context.path().followedBy(own)
            : new SearchPath(List.of(own));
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
              LakeResolver.rewrite(ViewText.definition(macro, lakeName), rewriting, inside));
    }
    return Optional.of(new Replacement.Renamed(Quote.name(engineName), name.size()));
  }

  boolean renewTemporary(boolean isView, List<String> name) {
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
          .renew(isView, simple, definition -> LakeResolver.rewrite(definition, rewriting, inside));
    }
    return true;
  }

  /** The engine stores the text, so it cannot have parameters, and must be right for any use. */
  private Context routineContext(String label, SearchPath path) {
    return context.inside(label, Owner.MACRO, path).with(rewriting.inputs(null), true);
  }
}
