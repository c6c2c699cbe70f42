package org.ducklakejdbc.metadata.change;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.InlinedRows;
import org.roaringbitmap.RoaringBitmap;

/** Some rows of one table, by where they are stored. Filled once, then only read. */
public final class RowSet {
  /** Stands for the file of a committed inlined row, whose position is its row id. */
  public static final long INLINED = -1;

  /** The same for an inlined row that the transaction itself added. */
  public static final long OWN_INLINED = -2;

  private final Map<Long, RoaringBitmap> positions = new TreeMap<>();
  private final Set<Long> inlined = new HashSet<>();
  private final Set<Long> ownInlined = new HashSet<>();
  private long lastFileId = INLINED;
  private RoaringBitmap last = new RoaringBitmap();

  public void add(long fileId, long position) {
    if (fileId == INLINED || fileId == OWN_INLINED) {
      (fileId == INLINED ? inlined : ownInlined).add(position);
    } else {
      of(fileId).add(DataFile.position(position));
    }
  }

  public void addAll(long fileId, RoaringBitmap some) {
    if (!some.isEmpty()) {
      of(fileId).or(some);
    }
  }

  public void addAll(InlinedRows rows) {
    rows.rows().forEach(row -> add(rows.isCommitted() ? INLINED : OWN_INLINED, row.rowId()));
  }

  private RoaringBitmap of(long fileId) {
    // Scans give the rows of a file together.
    if (fileId != lastFileId) {
      lastFileId = fileId;
      last = positions.computeIfAbsent(fileId, id -> new RoaringBitmap());
    }
    return last;
  }

  public long size() {
    return positions.values().stream().mapToLong(RoaringBitmap::getLongCardinality).sum()
        + inlined.size()
        + ownInlined.size();
  }

  Map<Long, RoaringBitmap> positions() {
    return positions;
  }

  Set<Long> inlined() {
    return inlined;
  }

  Set<Long> ownInlined() {
    return ownInlined;
  }
}
