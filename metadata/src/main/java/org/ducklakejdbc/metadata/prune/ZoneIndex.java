package org.ducklakejdbc.metadata.prune;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnStatistics;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.Transform;

/**
 * The zones of a list of files, read one column at a time as filters need them. Each level above
 * the files' own sums up runs of the level below, so that a lookup need not visit every file.
 */
final class ZoneIndex {
  /** The entries of one level that make one of the next. */
  static final int RUN = 32;

  private record Key(long columnId, ColumnType type, Transform part) {}

  /** The zones of some files, by level. */
  private record Zones(List<DataFile> files, List<Zone[]> levels) {}

  private final List<DataFile> files;
  private final FilePruner.Statistics statistics;
  private final Map<Key, Zones> columns;

  ZoneIndex(List<DataFile> files, FilePruner.Statistics statistics) {
    this(files, statistics, Map.of());
  }

  private ZoneIndex(
      List<DataFile> files, FilePruner.Statistics statistics, Map<Key, Zones> earlier) {
    this.files = files;
    this.statistics = statistics;
    this.columns = new ConcurrentHashMap<>(earlier);
  }

  /**
   * An index of other files of the table. A file's statistics never change, so none is read twice.
   */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  ZoneIndex over(List<DataFile> others) {
    return others == files ? this : new ZoneIndex(others, statistics, columns);
  }

  List<DataFile> files() {
    return files;
  }

  /** How many entries each level has. The first has one for each file. */
  List<Integer> levelSizes() {
    List<Integer> sizes = new ArrayList<>(List.of(files.size()));
    for (int size = files.size(); size > 2 * RUN; ) {
      size = (size + RUN - 1) / RUN;
      sizes.add(size);
    }
    return sizes;
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  Zone[] zones(Table table, Column column, Transform part, int level) {
    Key key = new Key(column.id(), column.type(), part);
    Zones known = columns.get(key);
    if (known == null || known.files != files) {
      known =
          load(
              table,
              column,
              part,
              known == null ? new Zones(List.of(), List.<Zone[]>of(new Zone[0])) : known);
      columns.put(key, known);
    }
    return known.levels.get(level);
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  private Zones load(Table table, Column column, Transform part, Zones earlier) {
    int unchanged = 0;
    while (unchanged < Math.min(files.size(), earlier.files.size())
        && (files.get(unchanged) == earlier.files.get(unchanged)
            || files.get(unchanged).id() == earlier.files.get(unchanged).id())) {
      unchanged++;
    }
    Zone[] before = earlier.levels.get(0);
    Zone[] zones = Arrays.copyOf(before, files.size());
    Map<Long, ColumnStatistics> loaded = part == Transform.IDENTITY ? null : Map.of();
    for (int i = unchanged, known = unchanged; i < zones.length; i++) {
      long id = files.get(i).id();
      while (known < before.length && earlier.files.get(known).id() < id) {
        known++;
      }
      if (known < before.length && earlier.files.get(known).id() == id) {
        zones[i] = before[known];
        continue;
      }
      if (loaded == null) {
        loaded = statistics.load(column.id(), id);
      }
      ColumnStatistics own = loaded.get(id);
      zones[i] =
          (own == null ? Zone.UNKNOWN : Zone.of(column.type(), own))
              .intersect(new PartitionZones(table, column, files.get(i)).of(part));
    }
    return new Zones(files, levels(zones, earlier.levels, unchanged));
  }

  private List<Zone[]> levels(Zone[] ofFiles, List<Zone[]> earlier, int unchangedFiles) {
    List<Integer> sizes = levelSizes();
    List<Zone[]> levels = new ArrayList<>(List.<Zone[]>of(ofFiles));
    for (int level = 1, unchanged = unchangedFiles; level < sizes.size(); level++) {
      Zone[] below = levels.get(level - 1);
      unchanged = level < earlier.size() ? unchanged / RUN : 0;
      Zone[] runs =
          Arrays.copyOf(
              level < earlier.size() ? earlier.get(level) : new Zone[0], sizes.get(level));
      for (int run = unchanged; run < runs.length; run++) {
        runs[run] =
            Arrays.stream(below, run * RUN, Math.min(below.length, (run + 1) * RUN))
                .reduce(Zone::union)
                .orElseThrow();
      }
      levels.add(runs);
    }
    return levels;
  }
}
