package org.ducklakejdbc.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Parquet file of a table, with the deletes that apply to it at one snapshot.
 *
 * @param rowIdStart the row id of the first row; absent if the file stores its row ids
 * @param lastSnapshot for a file that holds rows of several snapshots, the latest of them
 * @param partitionValues one value for each key of the file's partitioning; null is SQL's NULL
 * @param deleteFiles one at most, unless two writers raced; then all of them apply
 * @param inlinedDeletes positions whose deletion the catalog itself records; never modified
 */
public record DataFile(
    long id,
    StoredFile stored,
    long beginSnapshot,
    long rowCount,
    @Nullable Long rowIdStart,
    @Nullable Long lastSnapshot,
    @Nullable NameMapping mapping,
    @Nullable Long partitionId,
    List<@Nullable String> partitionValues,
    List<DeleteFile> deleteFiles,
    @Nullable RoaringBitmap inlinedDeletes) {

  /** Whether some of its rows were inserted after this snapshot. */
  public boolean reachesBeyond(long snapshotId) {
    return lastSnapshot != null && lastSnapshot > snapshotId;
  }

  public boolean hasDeletes() {
    return !deleteFiles.isEmpty() || inlinedDeletes != null;
  }

  public DataFile withInlinedDeletes(@Nullable RoaringBitmap positions) {
    return positions == null
        ? this
        : new DataFile(
            id,
            stored,
            beginSnapshot,
            rowCount,
            rowIdStart,
            lastSnapshot,
            mapping,
            partitionId,
            partitionValues,
            deleteFiles,
            inlinedDeletes == null ? positions : RoaringBitmap.or(inlinedDeletes, positions));
  }

  /** A row's position as bitmaps hold it. */
  public static int position(long position) {
    if (position < 0 || position > Integer.MAX_VALUE) {
      throw LakeException.Kind.UNSUPPORTED.error(
          "A delete names row "
              + position
              + " of a file; positions from 0 to "
              + Integer.MAX_VALUE
              + " are supported");
    }
    return (int) position;
  }
}
