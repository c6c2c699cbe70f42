package org.ducklakejdbc.sql.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Hands data that only Java has to the engine, for as long as one statement runs. */
public interface ScanInputs {
  /** An expression for a text, which may be long. */
  String text(@Nullable String value);

  /** A table function whose VARCHAR columns {@code c0}, {@code c1}… hold these rows. */
  String rows(int columnCount, List<? extends List<@Nullable String>> rows);

  /** A condition that a position is not among the deleted ones of the file with that index. */
  String isLive(List<@Nullable RoaringBitmap> deleted, String fileIndex, String position);
}
