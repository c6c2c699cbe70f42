package org.ducklakejdbc.result;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A forward-only cursor, which starts before the first row. Columns count from 0.
 *
 * <p>Values are those of {@code java.lang}, {@code java.math} and {@code java.time}, a {@code
 * byte[]}, a {@code UUID} or an {@link Interval}. A list, array or tuple is a {@code List}; a map
 * is an ordered {@code Map}, and so is a struct, by field name; a union or variant is a {@link
 * TypedValue}. Infinite dates and timestamps are their class's {@code MAX} and {@code MIN}.
 */
public interface Rows extends AutoCloseable {
  static Rows of(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    return of(columns, rows, ZoneOffset.UTC);
  }

  static Rows of(List<ResultColumn> columns, List<List<@Nullable Object>> rows, ZoneId zone) {
    return new ListedRows(columns, rows, zone);
  }

  List<ResultColumn> columns();

  boolean next();

  @Nullable Object value(int column);

  /** The value as {@code CAST(value AS VARCHAR)} gives it. */
  default @Nullable String text(int column) {
    Object value = value(column);
    return value == null ? null : ValueText.of(columns().get(column).type(), value, zone());
  }

  /** The time zone in which instants are shown as text. */
  default ZoneId zone() {
    return ZoneOffset.UTC;
  }

  default boolean isNull(int column) {
    return value(column) == null;
  }

  /** A value that is not null, of a type that {@linkplain BaseType#fitsLong fits a long}. */
  default long longValue(int column) {
    return ((Number) requireNonNull(value(column))).longValue();
  }

  /** A {@code DOUBLE} that is not null. */
  default double doubleValue(int column) {
    return ((Number) requireNonNull(value(column))).doubleValue();
  }

  /** Releases what the rows hold. Closing twice is harmless. */
  @Override
  void close();
}
