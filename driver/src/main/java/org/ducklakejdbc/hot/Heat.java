package org.ducklakejdbc.hot;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * What one table's scans have cost for want of a copy, and the copy that it has. {@link HotTables}
 * guards it.
 */
final class Heat {
  /**
   * Filling costs about so many scans, which a copy that is merely behind must first have wasted.
   */
  private static final int SCANS_TO_RENEW = 6;

  private static final int MOST_PATIENCE = 1 << 20;

  /** Up to so many values, a copy has all the columns at once. */
  private static final long FEW_VALUES = 2_000_000;

  @Nullable HotCopy copy;
  long usedAt;
  long warmingSince;
  boolean isFilling;
  private final Set<Long> wantedColumns = new HashSet<>();
  private long wasted;
  private boolean missed;
  private long patience = 1;
  private List<DataFile> counted = List.of();
  private long rows;

  /** Notes a scan, and returns whether the table now deserves a new copy. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  boolean note(Source source, List<Column> columns, long cost, boolean usedCopy, long now) {
    if (wasted == 0) {
      warmingSince = now;
    }
    if (counted != source.files()) {
      counted = source.files();
      rows = counted.stream().mapToLong(DataFile::rowCount).sum();
    }
    wasted += cost;
    missed |= !usedCopy;
    columns.forEach(column -> wantedColumns.add(column.id()));
    long scan = Costs.ofScan(counted.size(), rows, missed ? columns.size() : wantedColumns.size());
    // The first scan alone never does, whatever its deletes cost.
    return !isFilling
        && now > warmingSince
        && (copy == null || copy.snapshotId <= source.snapshotId())
        && wasted / patience >= scan * (missed ? 2 : SCANS_TO_RENEW);
  }

  List<Column> columnsToCopy(List<Column> possible, boolean areAtHand) {
    return areAtHand && rows * possible.size() <= FEW_VALUES
        ? possible
        : possible.stream().filter(column -> wantedColumns.contains(column.id())).toList();
  }

  /** Starts to count anew. Each time that a copy has not fitted, the next try comes later. */
  void settle(boolean fitted) {
    wasted = 0;
    missed = false;
    if (!fitted) {
      wantedColumns.clear();
    }
    patience = fitted ? 1 : Math.min(MOST_PATIENCE, patience * 4);
  }
}
