package org.ducklakejdbc.sql.scan;

import java.util.List;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.Table;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** All that is needed to read a table at a snapshot. */
public record ScanPlan(Table table, long snapshotId, List<File> files, List<InlinedRows> inlined) {
  /**
   * A data file to read.
   *
   * @param path where the engine finds it
   * @param deleted the positions of its deleted rows, if it has any
   */
  public record File(
      DataFile entry, String path, FileLayout layout, @Nullable RoaringBitmap deleted) {}
}
