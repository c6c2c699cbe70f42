package org.ducklakejdbc.sql.query;

import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/** What a name may refer to at some place in a statement, apart from real tables. */
record Scope(Block block, @Nullable CommonTables commonTables) {
  /** The first {@code visible} names of one WITH clause, by folded name and position. */
  record CommonTables(Map<String, Integer> names, int visible, @Nullable CommonTables outer) {}

  Scope in(Block inner) {
    return new Scope(inner, commonTables);
  }

  Scope with(Map<String, Integer> names, int visible) {
    return new Scope(block, new CommonTables(names, visible, commonTables));
  }

  boolean isCommonTable(List<String> name) {
    if (name.size() == 2 && Names.same(name.get(0), "recurring")) {
      return isCommonTable(name.subList(1, 2));
    }
    for (CommonTables tables = commonTables;
        tables != null && name.size() == 1;
        tables = tables.outer) {
      if (tables.names.getOrDefault(Names.fold(name.get(0)), Integer.MAX_VALUE) < tables.visible) {
        return true;
      }
    }
    return false;
  }
}
