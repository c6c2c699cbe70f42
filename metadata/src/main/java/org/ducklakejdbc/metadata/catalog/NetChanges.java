package org.ducklakejdbc.metadata.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.Table;

/** What remains of a transaction's steps once those that undo each other are taken out. */
final class NetChanges {
  private final Map<Long, LakeObject> defined = new LinkedHashMap<>();
  private final List<LakeObject> dropped = new ArrayList<>();
  private final Map<Long, List<NewFile>> appended = new LinkedHashMap<>();
  private final Definitions before;
  private final Definitions after;

  NetChanges(Commit commit) {
    this.before = commit.before();
    for (Change change : commit.changes()) {
      if (change instanceof Change.Define define) {
        defined.put(define.object().id(), define.object());
      } else if (change instanceof Change.Drop drop) {
        long id = drop.object().id();
        defined.remove(id);
        appended.remove(id);
        before.object(id).ifPresent(dropped::add);
      } else if (change instanceof Change.Append append) {
        appended.computeIfAbsent(append.tableId(), id -> new ArrayList<>()).addAll(append.files());
      }
    }
    this.after =
        changesDefinitions()
            ? before.with(dropped.stream().map(LakeObject::id).toList(), defined.values())
            : before;
  }

  Definitions before() {
    return before;
  }

  Definitions after() {
    return after;
  }

  Collection<LakeObject> defined() {
    return defined.values();
  }

  List<LakeObject> dropped() {
    return dropped;
  }

  /** New files by table id. */
  Map<Long, List<NewFile>> appended() {
    return appended;
  }

  Table table(long id) {
    return (Table) after.object(id).orElseThrow();
  }

  boolean changesDefinitions() {
    return !defined.isEmpty() || !dropped.isEmpty();
  }

  boolean isEmpty() {
    return !changesDefinitions() && appended.isEmpty();
  }
}
