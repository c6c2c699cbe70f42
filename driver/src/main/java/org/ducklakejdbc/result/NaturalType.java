package org.ducklakejdbc.result;

import static java.util.Map.entry;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;

/** The SQL type of a Java value that comes without one. */
final class NaturalType {
  private static final Map<Class<?>, BaseType> BY_CLASS =
      Map.ofEntries(
          entry(Boolean.class, BaseType.BOOLEAN),
          entry(Byte.class, BaseType.TINYINT),
          entry(Short.class, BaseType.SMALLINT),
          entry(Integer.class, BaseType.INTEGER),
          entry(Long.class, BaseType.BIGINT),
          entry(BigInteger.class, BaseType.HUGEINT),
          entry(Float.class, BaseType.FLOAT),
          entry(Double.class, BaseType.DOUBLE),
          entry(String.class, BaseType.VARCHAR),
          entry(byte[].class, BaseType.BLOB),
          entry(UUID.class, BaseType.UUID),
          entry(LocalDate.class, BaseType.DATE),
          entry(LocalTime.class, BaseType.TIME),
          entry(OffsetTime.class, BaseType.TIMETZ),
          entry(LocalDateTime.class, BaseType.TIMESTAMP),
          entry(ZonedDateTime.class, BaseType.TIMESTAMP),
          entry(OffsetDateTime.class, BaseType.TIMESTAMPTZ),
          entry(Interval.class, BaseType.INTERVAL));

  /** Each with the digits that it may have before the point, from narrow to wide. */
  private static final Map<BaseType, Integer> INTEGER_DIGITS =
      Map.of(
          BaseType.TINYINT, 3,
          BaseType.SMALLINT, 5,
          BaseType.INTEGER, 10,
          BaseType.BIGINT, 19,
          BaseType.HUGEINT, 38);

  private NaturalType() {}

  static SqlType of(@Nullable Object value) {
    if (value == null) {
      return SqlType.of(BaseType.NULL);
    } else if (value instanceof TypedValue typed) {
      return typed.type();
    } else if (value instanceof List<?> elements) {
      return SqlType.list(common(elements));
    } else if (value instanceof Map<?, ?> entries) {
      return SqlType.map(common(entries.keySet()), common(entries.values()));
    } else if (value instanceof BigDecimal number) {
      return decimal(number.precision() - number.scale(), number.scale());
    } else if (value instanceof BigInteger number && number.bitLength() >= 128) {
      return SqlType.of(BaseType.BIGNUM);
    } else if (value instanceof LocalTime time
        && !time.equals(LocalTime.MAX)
        && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      return SqlType.of(BaseType.TIME_NS);
    }
    BaseType kind = BY_CLASS.get(value.getClass());
    if (kind == null) {
      throw Kind.INVALID_ARGUMENT.error("No SQL type takes a " + value.getClass().getName());
    }
    return SqlType.of(kind);
  }

  private static SqlType common(Collection<?> values) {
    return values.stream().map(NaturalType::of).reduce(of(null), NaturalType::wider);
  }

  private static SqlType wider(SqlType left, SqlType right) {
    if (left.equals(right) || right.kind() == BaseType.NULL) {
      return left;
    } else if (left.kind() == BaseType.NULL) {
      return right;
    } else if (left.kind() == BaseType.LIST && right.kind() == BaseType.LIST) {
      return SqlType.list(wider(left.child(0), right.child(0)));
    } else if (left.kind() == BaseType.MAP && right.kind() == BaseType.MAP) {
      return SqlType.map(
          wider(left.child(0), right.child(0)), wider(left.child(1), right.child(1)));
    } else if (!isNumber(left) || !isNumber(right)) {
      return SqlType.of(BaseType.VARIANT);
    } else if (isFloating(left) || isFloating(right)) {
      return SqlType.of(BaseType.DOUBLE);
    } else if (left.kind() == BaseType.DECIMAL || right.kind() == BaseType.DECIMAL) {
      return decimal(
          Math.max(wholeDigits(left), wholeDigits(right)), Math.max(left.scale(), right.scale()));
    }
    return wholeDigits(left) > wholeDigits(right) ? left : right;
  }

  private static boolean isNumber(SqlType type) {
    return isFloating(type)
        || type.kind() == BaseType.DECIMAL
        || INTEGER_DIGITS.containsKey(type.kind());
  }

  private static boolean isFloating(SqlType type) {
    return type.kind() == BaseType.FLOAT || type.kind() == BaseType.DOUBLE;
  }

  private static int wholeDigits(SqlType type) {
    return INTEGER_DIGITS.getOrDefault(type.kind(), type.precision() - type.scale());
  }

  private static SqlType decimal(int wholeDigits, int scale) {
    int whole = Math.max(0, wholeDigits);
    int fraction = Math.min(Math.max(0, scale), 38 - whole);
    return whole > 38 ? SqlType.of(BaseType.DOUBLE) : SqlType.decimal(whole + fraction, fraction);
  }
}
