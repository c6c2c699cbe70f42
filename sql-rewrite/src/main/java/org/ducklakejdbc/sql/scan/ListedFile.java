package org.ducklakejdbc.sql.scan;

import org.ducklakejdbc.metadata.DataFile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file for a scan, before its footer is read.
 *
 * @param deleted the positions that the scan leaves out, if there are any
 */
public record ListedFile(DataFile entry, @Nullable RoaringBitmap deleted) {
  public long liveRows() {
    return entry.rowCount() - (deleted == null ? 0 : deleted.rangeCardinality(0, entry.rowCount()));
  }

  /** The rows that it is sure to give at a snapshot. */
  public long sureRows(long snapshotId) {
    return entry.reachesBeyond(snapshotId) ? 0 : liveRows();
  }
}
