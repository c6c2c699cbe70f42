package org.ducklakejdbc.sql.scan;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Quote;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Hands data that only Java has to the engine, for as long as one statement runs. */
public interface ScanInputs {
  /** An expression for a text, which may be long. */
  default String text(@Nullable String value) {
    return Optional.ofNullable(value).flatMap(this::parameter).orElseGet(() -> Quote.text(value));
  }

  default String number(long value) {
    return parameter(value).orElseGet(() -> Long.toString(value));
  }

  /** Has something, such as a local copy of a file, released when the statement ends. */
  void whenDone(Runnable release);

  /** Has the statement's error passed through this if the engine finds a file damaged. */
  void whenDamaged(UnaryOperator<LakeException> handler);

  /** A parameter for a value, if the statement can take one. */
  Optional<String> parameter(Object value);

  /** A table function whose VARCHAR columns {@code c0}, {@code c1}… hold these rows. */
  String rows(int columnCount, List<? extends List<@Nullable String>> rows);

  /** A condition that a position is not among the deleted ones of the file with that index. */
  String isLive(List<@Nullable RoaringBitmap> deleted, String fileIndex, String position);
}
