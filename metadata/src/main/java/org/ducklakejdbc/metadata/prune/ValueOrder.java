package org.ducklakejdbc.metadata.prune;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.DateTimeText;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.TypeKind;
import org.jspecify.annotations.Nullable;

/** Places the texts of statistics and the literals of filters in the order of a column's type. */
public final class ValueOrder {
  private static final BigDecimal INFINITY = BigDecimal.TEN.pow(400);
  private static final BigDecimal DAY = BigDecimal.valueOf(86_400);
  private static final BigDecimal MICROSECOND = new BigDecimal("0.000001");
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?([eE][+-]?\\d{1,3})?");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern HEX = Pattern.compile("([0-9A-F]{2})*+");

  /** What DuckDB prints for 2^81 and 2^91 by mistake: twice their value. */
  private static final Set<String> DOUBLED =
      Set.of("4.835703278458517e+24", "4.951760157141521e+27");

  private ValueOrder() {}

  /** Whether a floating-point bound is a number, and surely the one that DuckDB meant to print. */
  public static boolean isSoundFloat(String text) {
    return number(text) != null;
  }

  /** Compares two values in DuckDB's text, if their order is certain. */
  public static OptionalInt compare(ColumnType type, String left, String right) {
    Point first = point(type, left);
    Point second = point(type, right);
    return first == null || second == null
        ? OptionalInt.empty()
        : OptionalInt.of(first.compareTo(second));
  }

  private static @Nullable Point point(ColumnType type, String text) {
    return switch (type.kind()) {
      case JSON -> new Point.Text(text);
      case BLOB -> HEX.matcher(text).matches() ? new Point.Text(text) : null;
      case FLOAT32, FLOAT64, INT128, UINT128 -> {
        BigDecimal number = number(text);
        yield number == null ? null : new Point.Numeric(number);
      }
      case TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          DateTimeText.parse(text)
              .map(moment -> new Point.Numeric(seconds(moment.instant())))
              .orElse(null);
      default -> {
        Span span = ofText(type, text);
        yield span != null && span.isExact() ? span.low() : null;
      }
    };
  }

  /**
   * What a text is once cast to the type; null if we cannot tell. Blobs, 128-bit integers and times
   * with a zone are among those, because writers disagree on their bounds.
   */
  static @Nullable Span ofText(ColumnType type, String text) {
    return switch (type.kind()) {
      case VARCHAR -> Span.of(text);
      case UUID -> UUID_TEXT.matcher(text).matches() ? Span.of(Names.fold(text)) : null;
      case BOOLEAN ->
          switch (text) {
            case "0", "false" -> Span.of(BigDecimal.ZERO);
            case "1", "true" -> Span.of(BigDecimal.ONE);
            default -> null;
          };
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, DECIMAL -> {
        BigDecimal number = NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
        yield number == null ? null : rounded(number, type.scale());
      }
      case FLOAT32, FLOAT64 -> {
        // The file may be older than a widening to DOUBLE, and 0.1 is another number as a FLOAT.
        BigDecimal number = number(text);
        yield number == null ? null : asFloat(number, true);
      }
      case TIME, TIME_NS -> time(text, type.kind() == TypeKind.TIME ? 6 : 9);
      case DATE, TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          switch (text) {
            case "infinity" -> Span.of(INFINITY);
            case "-infinity" -> Span.of(INFINITY.negate());
            default ->
                DateTimeText.parse(text).map(moment -> ofMoment(type.kind(), moment)).orElse(null);
          };
      default -> null;
    };
  }

  /** Where a literal stands among the values of a column; null if we cannot tell. */
  static @Nullable Span ofLiteral(ColumnType type, Literal literal) {
    TypeKind kind = type.kind();
    if (literal instanceof Literal.Text text) {
      return ofText(type, text.value());
    } else if (literal instanceof Literal.Exact exact) {
      return kind.isFloat()
          ? asFloat(exact.value(), kind == TypeKind.FLOAT32)
          : isExactNumber(kind) ? Span.of(exact.value()) : null;
    } else if (literal instanceof Literal.Approximate approximate) {
      BigDecimal value = new BigDecimal(approximate.value());
      return kind.isFloat()
          ? Span.of(value)
          : isExactNumber(kind) ? around(value, approximate.singlePrecision()) : null;
    } else if (literal instanceof Literal.Truth truth && kind == TypeKind.BOOLEAN) {
      return Span.of(truth.value() ? BigDecimal.ONE : BigDecimal.ZERO);
    } else if (literal instanceof Literal.Id id && kind == TypeKind.UUID) {
      return Span.of(id.value().toString());
    } else if (literal instanceof Literal.Moment moment && kind.isMoment()) {
      return ofMoment(kind, moment.value());
    } else if (literal instanceof Literal.Timestamp both && kind.isMoment()) {
      return ofMoment(
          kind,
          new DateTimeText(
              both.value().toLocalDateTime(),
              kind.isZonedTimestamp() ? both.value().getOffset() : null));
    } else if (literal instanceof Literal.WallClock clock && kind.isMoment()) {
      return ofMoment(TypeKind.TIMESTAMPTZ, new DateTimeText(clock.value(), null));
    }
    return null;
  }

  private static boolean isExactNumber(TypeKind kind) {
    return switch (kind) {
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, DECIMAL -> true;
      default -> false;
    };
  }

  private static @Nullable BigDecimal number(String text) {
    return switch (text) {
      case "inf" -> INFINITY;
      case "-inf" -> INFINITY.negate();
      default ->
          NUMBER.matcher(text).matches()
                  && !DOUBLED.contains(text.startsWith("-") ? text.substring(1) : text)
              ? new BigDecimal(text)
              : null;
    };
  }

  private static Span rounded(BigDecimal value, int scale) {
    return value.scale() <= scale
        ? Span.of(value)
        : Span.of(
            value.setScale(scale, RoundingMode.FLOOR), value.setScale(scale, RoundingMode.CEILING));
  }

  private static Span asFloat(BigDecimal value, boolean singlePrecision) {
    float single = value.floatValue();
    // DuckDB divides a decimal's digits by a power of ten, which is exact only for short ones.
    boolean exact =
        value.precision() <= 7
            && value.scale() <= 7
            && Float.isFinite(single)
            && new BigDecimal(single).compareTo(value) == 0;
    return exact ? Span.of(value) : around(value, singlePrecision);
  }

  /** A few units in the last place to either side. */
  private static Span around(BigDecimal value, boolean singlePrecision) {
    double unit =
        singlePrecision && Float.isFinite(value.floatValue())
            ? Math.ulp(value.floatValue())
            : Math.ulp(value.doubleValue());
    BigDecimal doubt =
        Double.isFinite(unit) ? BigDecimal.valueOf(4 * unit) : INFINITY.movePointLeft(1);
    return Span.of(value.subtract(doubt), value.add(doubt));
  }

  private static @Nullable Span time(String text, int digits) {
    try {
      return rounded(BigDecimal.valueOf(LocalTime.parse(text).toNanoOfDay(), 9), digits);
    } catch (DateTimeException unusual) {
      return null;
    }
  }

  static Span ofMoment(TypeKind kind, DateTimeText moment) {
    BigDecimal seconds = seconds(moment.instant());
    if (kind.isZonedTimestamp() != (moment.offset() != null)) {
      // The session's time zone applies, and then perhaps rounding down to a date.
      return Span.of(seconds.subtract(DAY).subtract(DAY), seconds.add(DAY));
    }
    return switch (kind) {
      case DATE ->
          Span.of(
              seconds.divide(DAY, 0, RoundingMode.FLOOR).multiply(DAY),
              seconds.divide(DAY, 0, RoundingMode.CEILING).multiply(DAY));
      case TIMESTAMP_S -> rounded(seconds, 0);
      case TIMESTAMP_MS -> rounded(seconds, 3);
      // Either side may be cut to microseconds.
      case TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          Span.of(seconds.subtract(MICROSECOND), seconds.add(MICROSECOND));
      default -> rounded(seconds, 6);
    };
  }

  private static BigDecimal seconds(Instant instant) {
    BigDecimal whole = BigDecimal.valueOf(instant.getEpochSecond());
    return instant.getNano() == 0
        ? whole
        : whole.add(BigDecimal.valueOf(instant.getNano(), 9).stripTrailingZeros());
  }
}
