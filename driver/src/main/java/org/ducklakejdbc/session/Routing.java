package org.ducklakejdbc.session;

import java.util.List;
import org.ducklakejdbc.listing.SystemFunctions;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.query.Temporaries;
import org.ducklakejdbc.query.Workspace;
import org.ducklakejdbc.sql.Target;
import org.ducklakejdbc.sql.Target.Existence;

/**
 * Decides whether a statement changes the engine or the lake. Only temporary objects and databases
 * that the user attached are the engine's, so that nothing lands in its memory by accident.
 */
final class Routing {
  private Routing() {}

  static boolean isForEngine(Target target, Workspace workspace) {
    if (target.existence() == Existence.NEW_TEMPORARY) {
      return true;
    }
    boolean exists = target.existence() == Existence.EXISTING;
    Temporaries temporaries = workspace.temporaries();
    boolean isTemporary =
        switch (target.kind()) {
          case RELATION -> temporaries.hasRelation(target.name());
          case MACRO -> temporaries.has(false, target.name());
          case SCHEMA -> false;
          case OTHER -> true;
        };
    if (exists && isTemporary) {
      return true;
    }
    List<String> qualifier = target.qualifier();
    if (!qualifier.isEmpty() && workspace.isLake(qualifier.get(0))) {
      return false;
    }
    if (!workspace.isLake(workspace.path().current().catalog())) {
      return qualifier.isEmpty() || !Names.same(qualifier.get(0), SystemFunctions.HIDDEN_DATABASE);
    }
    if (qualifier.isEmpty()
        || workspace.lookup().filter(lookup -> !lookup.schemas(qualifier).isEmpty()).isPresent()) {
      return false;
    }
    return Names.same(qualifier.get(0), "temp")
        || workspace.attachedDatabases().stream()
            .anyMatch(name -> Names.same(name, qualifier.get(0)));
  }
}
