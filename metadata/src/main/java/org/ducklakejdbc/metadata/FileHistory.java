package org.ducklakejdbc.metadata;

import java.util.SortedMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * A data file over its whole life.
 *
 * @param entry with every delete file that it has had, and without inlined deletes
 * @param end the snapshot that ended it; the greatest long if none has
 * @param inlinedDeletes positions by the snapshot that deleted them
 */
public record FileHistory(DataFile entry, long end, SortedMap<Long, RoaringBitmap> inlinedDeletes) {
  public boolean isLive() {
    return end == Long.MAX_VALUE;
  }

  public boolean hasDeletes() {
    return !entry.deleteFiles().isEmpty() || !inlinedDeletes.isEmpty();
  }
}
