package org.ducklakejdbc.metadata.catalog;

import java.util.Set;
import java.util.stream.Collectors;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.SchemaMember;
import org.ducklakejdbc.metadata.Table;

/** The rules by which other transactions' DDL stops a commit. */
final class DefinitionConflicts {
  private DefinitionConflicts() {}

  /** Throws if the changes no longer make sense over the latest definitions. */
  static void check(NetChanges changes, Definitions latest) {
    Set<Long> dropped = changes.dropped().stream().map(LakeObject::id).collect(Collectors.toSet());
    for (LakeObject object : changes.dropped()) {
      if (latest.object(object.id()).filter(now -> now.name().equals(object.name())).isEmpty()) {
        throw conflict("drop", object, "dropped or renamed it");
      }
    }
    for (LakeObject object : changes.defined()) {
      if (latest.namesake(object).filter(other -> !dropped.contains(other.id())).isPresent()) {
        throw conflict("create", object, "created an object of that name");
      }
      Long parentId =
          object instanceof SchemaMember member
              ? Long.valueOf(member.schemaId())
              : ((Schema) object).parentId();
      if (parentId != null && parentId >= 0 && latest.object(parentId).isEmpty()) {
        throw conflict("create", object, "dropped its schema");
      }
    }
    for (long tableId : changes.appended().keySet()) {
      if (changes.before().object(tableId).orElse(null) instanceof Table written) {
        if (!(latest.object(tableId).orElse(null) instanceof Table now)) {
          throw conflict("write to", written, "dropped it");
        }
        if (!now.sameLayoutAs(written)) {
          throw conflict("write to", written, "altered it");
        }
      }
    }
  }

  private static LakeException conflict(String ours, LakeObject object, String theirs) {
    return LakeException.Kind.CONFLICT.error(
        "Transaction conflict: cannot "
            + ours
            + " \""
            + object.name()
            + "\", because another transaction has "
            + theirs);
  }
}
