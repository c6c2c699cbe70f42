package org.ducklakejdbc.metadata;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every form that a table's columns have had, which old inlined rows and old files still have. */
public record ColumnHistory(List<Entry> entries) {
  public static final ColumnHistory NONE = new ColumnHistory(List.of());

  /** A catalog row: a column without its children, from one snapshot until before another. */
  public record Entry(Column column, @Nullable Long parentId, long begin, long end) {}

  /** The columns as they were at a snapshot. */
  public List<Column> at(long snapshotId) {
    Map<@Nullable Long, List<Column>> byParent = new HashMap<>();
    Set<Long> seen = new HashSet<>();
    for (Entry entry : entries) {
      // An id that occurred twice could be its own ancestor.
      if (entry.begin <= snapshotId && snapshotId < entry.end && seen.add(entry.column.id())) {
        byParent.computeIfAbsent(entry.parentId, parent -> new ArrayList<>()).add(entry.column);
      }
    }
    return childrenOf(null, byParent);
  }

  private static List<Column> childrenOf(
      @Nullable Long parentId, Map<@Nullable Long, List<Column>> byParent) {
    return byParent.getOrDefault(parentId, List.of()).stream()
        .map(
            column ->
                column.kind().isNested()
                    ? new Column(
                        column.id(),
                        column.name(),
                        column.type(),
                        childrenOf(column.id(), byParent),
                        column.nullable(),
                        column.initialDefault(),
                        column.defaultValue(),
                        column.comment())
                    : column)
        .toList();
  }

  /** Every type that a column has had. */
  public Stream<ColumnType> typesOf(long columnId) {
    return entries.stream()
        .filter(entry -> entry.column.id() == columnId)
        .map(entry -> entry.column.type());
  }

  public long firstSnapshot() {
    return entries.stream().mapToLong(Entry::begin).min().orElse(0);
  }
}
