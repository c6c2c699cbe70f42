package org.ducklakejdbc.metadata.catalog;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.change.Change;
import org.ducklakejdbc.metadata.change.Commit;
import org.ducklakejdbc.metadata.change.Redefinition;
import org.ducklakejdbc.metadata.change.RowChanges;

/** The rules by which other transactions' DDL stops a commit. */
final class DefinitionConflicts {
  private DefinitionConflicts() {}

  /** Throws if the changes no longer make sense over the latest definitions. */
  static void check(Commit commit, Definitions latest) {
    Set<Long> changed =
        commit.redefinitions().stream()
            .map(Redefinition::before)
            .filter(Objects::nonNull)
            .map(LakeObject::id)
            .collect(Collectors.toSet());
    for (Redefinition change : commit.redefinitions()) {
      if (change.before() != null) {
        checkOld(change.before(), change.after() == null, latest, changed);
      }
      if (change.after() != null) {
        checkNew(change.after(), latest, changed);
      }
    }
    for (RowChanges rows : commit.rows()) {
      if (commit.before().object(rows.table().id()).orElse(null) instanceof Table written) {
        if (!(latest.object(written.id()).orElse(null) instanceof Table now)) {
          throw conflict("write to", written, "dropped it");
        }
        if (!now.sameLayoutAs(written)) {
          throw conflict("write to", written, "altered it");
        }
      }
    }
    for (Change.SetOption option : commit.options()) {
      LakeObject scope = option.scope();
      if (scope != null && scope.id() >= 0 && latest.object(scope.id()).isEmpty()) {
        throw conflict("set an option of", scope, "dropped it");
      }
    }
  }

  private static void checkOld(
      LakeObject old, boolean drops, Definitions latest, Set<Long> changed) {
    String verb = drops ? "drop" : "alter";
    LakeObject now = latest.object(old.id()).orElseThrow(() -> conflict(verb, old, "dropped it"));
    if (!now.name().equals(old.name())
        || !Objects.equals(Definitions.parentOf(now), Definitions.parentOf(old))) {
      throw conflict(verb, old, "renamed it");
    }
    if (!drops && !now.equals(old)) {
      throw conflict(verb, old, "altered it");
    }
    if (now instanceof Schema schema
        && latest.membersOf(schema).stream().anyMatch(member -> !changed.contains(member.id()))) {
      throw conflict(verb, old, "created an object in it");
    }
  }

  private static void checkNew(LakeObject object, Definitions latest, Set<Long> changed) {
    if (latest.namesake(object).filter(other -> !changed.contains(other.id())).isPresent()) {
      throw conflict("create", object, "created an object of that name");
    }
    Long parentId = Definitions.parentOf(object);
    if (parentId != null && parentId >= 0 && latest.object(parentId).isEmpty()) {
      throw conflict("create", object, "dropped its schema");
    }
  }

  static LakeException conflict(String ours, LakeObject object, String theirs) {
    return Kind.CONFLICT.error(
        "Transaction conflict: cannot "
            + ours
            + " \""
            + object.name()
            + "\", because another transaction has "
            + theirs);
  }
}
