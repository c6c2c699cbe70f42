package org.ducklakejdbc.metadata.prune;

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
import org.jspecify.annotations.Nullable;

/** The zones of a list of files, read one column at a time as filters need them. */
final class ZoneIndex {
  private record Key(long columnId, ColumnType type, Transform part) {}

  /** The zones of the files with these ids. */
  private static final class Zones {
    final long[] fileIds;
    final Zone[] zones;

    Zones(long[] fileIds, Zone[] zones) {
      this.fileIds = fileIds;
      this.zones = zones;
    }
  }

  private final List<DataFile> files;
  private final long[] fileIds;
  private final FilePruner.Statistics statistics;
  private final Map<Key, Zones> columns;

  ZoneIndex(List<DataFile> files, FilePruner.Statistics statistics) {
    this(files, statistics, Map.of());
  }

  private ZoneIndex(
      List<DataFile> files, FilePruner.Statistics statistics, Map<Key, Zones> earlier) {
    this.files = files;
    this.fileIds = files.stream().mapToLong(DataFile::id).toArray();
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

  /** One zone for each file. */
  Zone[] zones(Table table, Column column, Transform part) {
    Key key = new Key(column.id(), column.type(), part);
    Zones known = columns.get(key);
    if (known == null || known.fileIds != fileIds) {
      known = new Zones(fileIds, load(table, column, part, known));
      columns.put(key, known);
    }
    return known.zones;
  }

  private Zone[] load(Table table, Column column, Transform part, @Nullable Zones earlier) {
    Zone[] zones = new Zone[fileIds.length];
    Map<Long, ColumnStatistics> loaded = part == Transform.IDENTITY ? null : Map.of();
    for (int i = 0; i < zones.length; i++) {
      int known = earlier == null ? -1 : Arrays.binarySearch(earlier.fileIds, fileIds[i]);
      if (earlier != null && known >= 0) {
        zones[i] = earlier.zones[known];
        continue;
      }
      if (loaded == null) {
        loaded = statistics.load(column.id(), fileIds[i]);
      }
      ColumnStatistics own = loaded.get(fileIds[i]);
      zones[i] =
          (own == null ? Zone.UNKNOWN : Zone.of(column.type(), own))
              .intersect(new PartitionZones(table, column, files.get(i)).of(part));
    }
    return zones;
  }
}
