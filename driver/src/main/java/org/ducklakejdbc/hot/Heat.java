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
   * Filling costs about so many scans. One that competes with queries, or only renews a copy, must
   * first be paid for.
   */
  private static final int SCANS_PER_FILLING = 6;

  private static final int MOST_PATIENCE = 1 << 20;

  /** Up to so many values, a copy of local files has all the columns at once. */
  private static final long FEW_VALUES = 2_000_000;

  @Nullable HotCopy copy;
  long usedAt;
  long warmingSince;

  /** Whether a filling is waiting or running. */
  boolean isPlanned;

  /** The table as its latest scan saw it. */
  Source source;

  private final Set<Long> wantedColumns = new HashSet<>();
  private long wasted;
  private boolean missed;
  private long patience = 1;
  private long rows;
  private boolean hasAddedFiles;

  Heat(Source source) {
    this.source = source;
    count();
  }

  private void count() {
    rows = 0;
    hasAddedFiles = false;
    for (DataFile file : source.files()) {
      rows += file.rowCount();
      hasAddedFiles |= file.mapping() != null;
    }
  }

  private boolean canCopy(Column column) {
    return Copyable.is(column, source.table(), hasAddedFiles);
  }

  /** Notes a scan, and returns whether the table now deserves a new copy. */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  boolean note(Source scanned, List<Column> columns, long cost, boolean usedCopy, long now) {
    // A look at the past must not replace the present.
    if (scanned.snapshotId() < source.snapshotId() && copy != null) {
      return false;
    }
    boolean hasOtherFiles = scanned.files() != source.files();
    source = scanned;
    if (hasOtherFiles) {
      count();
    }
    if (!columns.stream().allMatch(this::canCopy)) {
      return false;
    }
    warmingSince = wasted == 0 ? now : warmingSince;
    wasted += cost;
    missed |= !usedCopy;
    columns.forEach(column -> wantedColumns.add(column.id()));
    return missed ? now > warmingSince && hasWasted(2, columns.size()) : isOverdue();
  }

  boolean isOverdue() {
    return hasWasted(SCANS_PER_FILLING, wantedColumns.size());
  }

  private boolean hasWasted(int scans, int columns) {
    return wasted / patience >= scans * Costs.ofScan(source.files().size(), rows, columns);
  }

  List<Column> columnsToCopy() {
    List<Column> possible = source.table().columns().stream().filter(this::canCopy).toList();
    return !source.isRemote() && rows * possible.size() <= FEW_VALUES
        ? possible
        : possible.stream().filter(column -> wantedColumns.contains(column.id())).toList();
  }

  /** Starts to count anew. Each time that no copy could be made, the next try comes later. */
  void settle(boolean succeeded) {
    wasted = 0;
    missed = false;
    patience = succeeded ? 1 : Math.min(MOST_PATIENCE, patience * 4);
    if (!succeeded) {
      wantedColumns.clear();
    }
  }
}
