package org.ducklakejdbc.metadata.prune;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.ducklakejdbc.metadata.DateTimeText;
import org.jspecify.annotations.Nullable;

/** A constant in a filter, with as much of its SQL type as decides how DuckDB compares it. */
public sealed interface Literal {
  /** NULL, which nothing equals. */
  record Null() implements Literal {}

  /** A value that is not understood, which anything may equal. */
  record Unknown() implements Literal {}

  /** An integer or decimal. */
  record Exact(BigDecimal value) implements Literal {}

  /** A finite FLOAT or DOUBLE, to which the other side of a comparison is rounded. */
  record Approximate(double value, boolean singlePrecision) implements Literal {}

  /** A string, which takes the type of the column that it is compared with. */
  record Text(String value) implements Literal {}

  /** TRUE or FALSE. */
  record Truth(boolean value) implements Literal {}

  /** A date or timestamp; an offset makes it a TIMESTAMPTZ. */
  record Moment(DateTimeText value) implements Literal {}

  /** A TIMESTAMPTZ given by its wall clock in the session's time zone. */
  record WallClock(LocalDateTime value) implements Literal {}

  /** A {@code java.sql.Timestamp}: an instant to a TIMESTAMPTZ, and a wall clock to other types. */
  record Timestamp(OffsetDateTime value) implements Literal {}

  /** A UUID. */
  record Id(UUID value) implements Literal {}

  /**
   * Whether all are known and, NULLs aside, alike. DuckDB casts a whole IN list or BETWEEN to one
   * type, so one DOUBLE or TIMESTAMPTZ changes how the other values compare.
   */
  static boolean ofOneType(List<Literal> values) {
    Set<Object> types = new HashSet<>();
    for (Literal value : values) {
      if (value instanceof Moment moment) {
        types.add(moment.value.offset() == null);
      } else if (!(value instanceof Null)) {
        types.add(value.getClass());
      }
    }
    return types.size() <= 1 && !types.contains(Unknown.class);
  }

  /** The literal for a bound parameter. */
  static Literal of(@Nullable Object value) {
    if (value == null) {
      return new Null();
    } else if (value instanceof String text) {
      // The engine gets a replacement character for half a surrogate pair.
      return text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)
          ? new Unknown()
          : new Text(text);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return new Exact(BigDecimal.valueOf(((Number) value).longValue()));
    } else if (value instanceof BigInteger whole) {
      return of(new BigDecimal(whole));
    } else if (value instanceof BigDecimal decimal) {
      // Beyond 38 digits it is no DECIMAL.
      long digits =
          Math.max(decimal.precision(), decimal.scale() + 1L)
              + Math.max(0, -(long) decimal.scale());
      return digits <= 38 ? new Exact(decimal) : new Unknown();
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number)
          ? new Approximate(number, value instanceof Float)
          : new Unknown();
    } else if (value instanceof Boolean truth) {
      return new Truth(truth);
    } else if (value instanceof UUID id) {
      return new Id(id);
    } else if (value instanceof LocalDate date) {
      return moment(date.atStartOfDay(), null);
    } else if (value instanceof LocalDateTime time) {
      return moment(time, null);
    } else if (value instanceof OffsetDateTime time) {
      return moment(time.toLocalDateTime(), time.getOffset());
    } else if (value instanceof ZonedDateTime time) {
      return moment(time.toLocalDateTime(), null) instanceof Moment
          ? new Timestamp(time.toOffsetDateTime())
          : new Unknown();
    }
    return new Unknown();
  }

  /** The extremes of java.time stand for infinity. */
  private static Literal moment(LocalDateTime time, @Nullable ZoneOffset offset) {
    return Math.abs(time.getYear()) > 200_000
        ? new Unknown()
        : new Moment(new DateTimeText(time, offset));
  }
}
