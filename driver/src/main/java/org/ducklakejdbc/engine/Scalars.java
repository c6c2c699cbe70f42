package org.ducklakejdbc.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.Interval;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;

/** Decodes the values that are not nested from the bytes in which the engine keeps them. */
final class Scalars {
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;
  private static final int LARGEST_OFFSET = 16 * 3600 - 1;

  private Scalars() {}

  static Object fixed(Layout layout, ByteBuffer data, int at) {
    SqlType type = layout.type();
    return switch (type.kind()) {
      case BOOLEAN -> data.get(at) != 0;
      case TINYINT -> data.get(at);
      case SMALLINT, UTINYINT -> (short) integer(type.kind(), data, at);
      case INTEGER, USMALLINT -> (int) integer(type.kind(), data, at);
      case BIGINT, UINTEGER -> integer(type.kind(), data, at);
      case UBIGINT -> new BigInteger(bigEndian(0, data.getLong(at)));
      case HUGEINT -> huge(data, at);
      case UHUGEINT -> new BigInteger(1, bigEndian(data.getLong(at + 8), data.getLong(at)));
      case FLOAT -> data.getFloat(at);
      case DOUBLE -> data.getDouble(at);
      case DECIMAL -> decimal(layout, data, at);
      case ENUM -> layout.labels().get(index(layout.width(), data, at));
      // The first bit is flipped, so that UUIDs sort as their text does.
      case UUID -> new UUID(data.getLong(at + 8) ^ Long.MIN_VALUE, data.getLong(at));
      case DATE -> date(data.getInt(at));
      case TIME -> time(data.getLong(at) * 1000);
      case TIME_NS -> nanosecondTime(data.getLong(at));
      case TIMETZ -> timeWithOffset(data.getLong(at));
      case TIMESTAMP_S -> timestamp(data.getLong(at), 1);
      case TIMESTAMP_MS -> timestamp(data.getLong(at), 1000);
      case TIMESTAMP -> timestamp(data.getLong(at), 1_000_000);
      case TIMESTAMP_NS -> timestamp(data.getLong(at), 1_000_000_000);
      case TIMESTAMPTZ -> instant(data.getLong(at), 1_000_000);
      case TIMESTAMPTZ_NS -> instant(data.getLong(at), 1_000_000_000);
      case INTERVAL -> new Interval(data.getInt(at), data.getInt(at + 4), data.getLong(at + 8));
      default -> throw new IllegalArgumentException("Not of a fixed width: " + type);
    };
  }

  static long integer(BaseType kind, ByteBuffer data, int at) {
    return switch (kind) {
      case BIGINT -> data.getLong(at);
      case INTEGER -> data.getInt(at);
      case SMALLINT -> data.getShort(at);
      case TINYINT -> data.get(at);
      case UINTEGER -> Integer.toUnsignedLong(data.getInt(at));
      case USMALLINT -> Short.toUnsignedLong(data.getShort(at));
      case UTINYINT -> Byte.toUnsignedLong(data.get(at));
      default -> throw new IllegalArgumentException("Does not fit a long: " + kind);
    };
  }

  static Object string(BaseType kind, byte[] bytes, int start, int length) {
    return switch (kind) {
      case VARCHAR, JSON -> new String(bytes, start, length, UTF_8);
      case BIT -> bits(bytes, start, length);
      case BIGNUM -> bigNumber(bytes, start, length);
      default -> Arrays.copyOfRange(bytes, start, start + length);
    };
  }

  private static int index(int width, ByteBuffer data, int at) {
    return width == 1 ? data.get(at) & 0xFF : width == 2 ? data.getChar(at) : data.getInt(at);
  }

  private static BigDecimal decimal(Layout layout, ByteBuffer data, int at) {
    int scale = layout.type().scale();
    return switch (layout.width()) {
      case 2 -> BigDecimal.valueOf(data.getShort(at), scale);
      case 4 -> BigDecimal.valueOf(data.getInt(at), scale);
      case 8 -> BigDecimal.valueOf(data.getLong(at), scale);
      default ->
          data.getLong(at + 8) == data.getLong(at) >> 63
              ? BigDecimal.valueOf(data.getLong(at), scale)
              : new BigDecimal(huge(data, at), scale);
    };
  }

  private static BigInteger huge(ByteBuffer data, int at) {
    return new BigInteger(bigEndian(data.getLong(at + 8), data.getLong(at)));
  }

  private static byte[] bigEndian(long upper, long lower) {
    return ByteBuffer.allocate(16).putLong(upper).putLong(lower).array();
  }

  private static LocalDate date(int days) {
    if (Math.abs(days) == Integer.MAX_VALUE) {
      return days > 0 ? LocalDate.MAX : LocalDate.MIN;
    }
    return LocalDate.ofEpochDay(days);
  }

  private static LocalTime time(long nanos) {
    return nanos >= NANOS_PER_DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(nanos);
  }

  private static Object nanosecondTime(long nanos) {
    // Here LocalTime.MAX is a time of its own, so 24:00:00 has to say that it is not.
    return nanos >= NANOS_PER_DAY
        ? new TypedValue(SqlType.of(BaseType.TIME), LocalTime.MAX)
        : time(nanos);
  }

  private static OffsetTime timeWithOffset(long bits) {
    int offset = LARGEST_OFFSET - (int) (bits & 0xFFFFFF);
    return time((bits >>> 24) * 1000).atOffset(ZoneOffset.ofTotalSeconds(offset));
  }

  private static LocalDateTime timestamp(long ticks, int perSecond) {
    if (Math.abs(ticks) == Long.MAX_VALUE) {
      return ticks > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    int nanos = Math.floorMod(ticks, perSecond) * (1_000_000_000 / perSecond);
    return LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nanos, UTC);
  }

  private static OffsetDateTime instant(long ticks, int perSecond) {
    if (Math.abs(ticks) == Long.MAX_VALUE) {
      return ticks > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
    }
    return timestamp(ticks, perSecond).atOffset(UTC);
  }

  /** The first byte counts the unused bits that follow it. */
  private static String bits(byte[] bytes, int start, int length) {
    StringBuilder text = new StringBuilder();
    for (long bit = 8L + bytes[start]; bit < length * 8L; bit++) {
      text.append((bytes[start + (int) (bit / 8)] >> (7 - bit % 8)) & 1);
    }
    return text.toString();
  }

  /** Three bytes of sign and length, then the magnitude; all inverted if it is negative. */
  private static BigInteger bigNumber(byte[] bytes, int start, int length) {
    boolean negative = bytes[start] >= 0;
    byte[] magnitude = Arrays.copyOfRange(bytes, start + 3, start + length);
    for (int i = 0; negative && i < magnitude.length; i++) {
      magnitude[i] = (byte) ~magnitude[i];
    }
    return new BigInteger(negative ? -1 : 1, magnitude);
  }
}
