package org.ducklakejdbc.metadata.change;

import java.util.function.LongFunction;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.StoredFile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** How a commit records the rows that it deletes from one data file. */
public sealed interface Deletion {
  /** The file, with the deletes that the transaction found. */
  DataFile file();

  RoaringBitmap positions();

  /** The catalog holds the positions itself. */
  record Inlined(DataFile file, RoaringBitmap positions) implements Deletion {}

  /** No row is left, so the file ends. */
  record Whole(DataFile file, RoaringBitmap positions) implements Deletion {}

  /**
   * A delete file takes the place of any earlier one.
   *
   * @param forSnapshot gives the file, which may hold the id of the snapshot that commits it
   */
  record Listed(DataFile file, RoaringBitmap positions, LongFunction<NewDeleteFile> forSnapshot)
      implements Deletion {}

  /**
   * A delete file that is written but not yet in the catalog.
   *
   * @param spansSnapshots whether each position has its snapshot, so that the file also serves the
   *     snapshots of the one that it replaces
   */
  record NewDeleteFile(
      StoredFile stored,
      long count,
      @Nullable Long rowGroupCount,
      boolean isVector,
      boolean spansSnapshots) {}
}
