package org.ducklakejdbc.jdbc.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ResultSet;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;
import org.ducklakejdbc.result.ValueText;
import org.jspecify.annotations.Nullable;

/** Turns the values of {@link Rows} into the Java classes that JDBC's getters promise. */
public final class Conversions {
  private static final int LONGEST_SHOWN = 80;
  private static final Map<Class<?>, Converter> CONVERTERS = converters();

  private final ZoneId sessionZone;
  private final Function<Rows, ResultSet> resultSets;
  private final TimeZone jvmZone = TimeZone.getDefault();

  private interface Converter {
    Object convert(Conversions context, SqlType type, Object value);
  }

  /**
   * Conversions for one result.
   *
   * @param sessionZone relates instants to wall clocks, except for the classes of {@code java.sql}
   * @param resultSets serves {@code Array.getResultSet}
   */
  public Conversions(ZoneId sessionZone, Function<Rows, ResultSet> resultSets) {
    this.sessionZone = sessionZone;
    this.resultSets = resultSets;
  }

  private static Map<Class<?>, Converter> converters() {
    Map<Class<?>, Converter> to = new HashMap<>();
    to.put(Boolean.class, (c, type, value) -> Numbers.toBoolean(value));
    to.put(Byte.class, (c, type, value) -> (byte) Numbers.toLong(value, Byte.SIZE));
    to.put(Short.class, (c, type, value) -> (short) Numbers.toLong(value, Short.SIZE));
    to.put(Integer.class, (c, type, value) -> (int) Numbers.toLong(value, Integer.SIZE));
    to.put(Long.class, (c, type, value) -> Numbers.toLong(value, Long.SIZE));
    to.put(Float.class, (c, type, value) -> Numbers.toFloat(value));
    to.put(Double.class, (c, type, value) -> Numbers.toDouble(value));
    to.put(BigInteger.class, (c, type, value) -> Numbers.toBigInteger(value));
    to.put(BigDecimal.class, (c, type, value) -> Numbers.toBigDecimal(value));
    to.put(String.class, Conversions::text);
    to.put(Character.class, (c, type, value) -> character(c.text(type, value)));
    to.put(Reader.class, (c, type, value) -> new StringReader(c.text(type, value)));
    to.put(Clob.class, (c, type, value) -> new MemoryClob(c.text(type, value)));
    to.put(NClob.class, to.get(Clob.class));
    to.put(byte[].class, (c, type, value) -> bytes(value));
    to.put(InputStream.class, (c, type, value) -> new ByteArrayInputStream(bytes(value)));
    to.put(Blob.class, (c, type, value) -> new MemoryBlob(bytes(value)));
    to.put(UUID.class, (c, type, value) -> uuid(value));
    to.put(URL.class, (c, type, value) -> url(value));
    to.put(LocalDate.class, (c, type, value) -> Times.toLocalDate(value, c.sessionZone));
    to.put(LocalTime.class, (c, type, value) -> Times.toLocalTime(value, c.sessionZone));
    to.put(LocalDateTime.class, (c, type, value) -> Times.toLocalDateTime(value, c.sessionZone));
    to.put(OffsetDateTime.class, (c, type, value) -> c.instant(value));
    to.put(OffsetTime.class, (c, type, value) -> c.instant(value).toOffsetTime());
    to.put(Instant.class, (c, type, value) -> c.instant(value).toInstant());
    to.put(ZonedDateTime.class, (c, type, value) -> Times.toZonedDateTime(value, c.sessionZone));
    to.put(Duration.class, (c, type, value) -> Times.toDuration(value));
    to.put(Period.class, (c, type, value) -> Times.toPeriod(value));
    to.put(Date.class, (c, type, value) -> c.date(value, null));
    to.put(Time.class, (c, type, value) -> c.time(value, null));
    to.put(Timestamp.class, (c, type, value) -> c.timestamp(value, null));
    to.put(java.util.Date.class, to.get(Timestamp.class));
    to.put(Calendar.class, (c, type, value) -> c.calendar(value));
    return Map.copyOf(to);
  }

  /** What {@code getObject(column, target)} gives. */
  public <T> @Nullable T to(Class<T> target, SqlType type, @Nullable Object value) {
    if (value instanceof TypedValue typed && target != String.class) {
      return to(target, typed.type(), typed.value());
    } else if (value == null) {
      return null;
    }
    Converter converter = CONVERTERS.get(target);
    Object converted =
        converter != null ? converter.convert(this, type, value) : otherwise(target, type, value);
    if (!target.isInstance(converted)) {
      throw impossible(new TypedValue(type, value), target.getSimpleName());
    }
    return target.cast(converted);
  }

  private @Nullable Object otherwise(Class<?> target, SqlType type, Object value) {
    Object object = object(type, value);
    if (object instanceof LakeArray array && target == List.class) {
      return array.elements();
    } else if (object instanceof LakeArray array && target.isArray()) {
      return array.toArrayOf(target.getComponentType());
    } else if (object instanceof LakeStruct struct && target == Map.class) {
      return struct.byName();
    } else if (object instanceof String name && target.isEnum()) {
      return Arrays.stream(target.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findFirst()
          .orElse(null);
    }
    return object;
  }

  /** What {@code getObject(column)} gives. */
  public @Nullable Object object(SqlType type, @Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof String) {
      return value;
    } else if (value instanceof TypedValue typed) {
      return object(typed.type(), typed.value());
    } else if (value instanceof LocalDate date) {
      return LegacyTime.date(date, jvmZone);
    } else if (value instanceof LocalTime time) {
      return LegacyTime.exactTime(time, jvmZone);
    } else if (value instanceof LocalDateTime || value instanceof ZonedDateTime) {
      return timestamp(value, null);
    }
    return switch (type.kind()) {
      case LIST, ARRAY -> new LakeArray(type, (List<?>) value, this);
      case STRUCT, TUPLE -> new LakeStruct(type, value, this);
      case MAP -> new LakeMap(type, (Map<?, ?>) value, this);
      case GEOMETRY -> text(type, value);
      default -> value;
    };
  }

  public Timestamp timestamp(Object given, @Nullable Calendar calendar) {
    Object value = Times.parsed(given);
    TimeZone zone = zone(calendar);
    return value instanceof OffsetDateTime || value instanceof OffsetTime
        ? LegacyTime.timestamp(instant(value), zone)
        : LegacyTime.timestamp(Times.toLocalDateTime(value, sessionZone), zone);
  }

  public Date date(Object value, @Nullable Calendar calendar) {
    TimeZone zone = zone(calendar);
    return LegacyTime.date(Times.toLocalDate(seenIn(zone, value), sessionZone), zone);
  }

  public Time time(Object value, @Nullable Calendar calendar) {
    TimeZone zone = zone(calendar);
    return LegacyTime.time(Times.toLocalTime(seenIn(zone, value), sessionZone), zone);
  }

  private Object seenIn(TimeZone zone, Object given) {
    Object value = Times.parsed(given);
    if (value instanceof OffsetTime) {
      return LegacyTime.wallClock(instant(value), zone).toLocalTime();
    }
    return value instanceof OffsetDateTime instant ? LegacyTime.wallClock(instant, zone) : value;
  }

  private TimeZone zone(@Nullable Calendar calendar) {
    return calendar == null ? jvmZone : calendar.getTimeZone();
  }

  private OffsetDateTime instant(Object value) {
    return Times.toOffsetDateTime(value, sessionZone);
  }

  private Calendar calendar(Object value) {
    Calendar calendar = new GregorianCalendar();
    calendar.setTime(timestamp(value, null));
    return calendar;
  }

  String text(SqlType type, Object value) {
    return ValueText.of(type, value, sessionZone);
  }

  ResultSet resultSet(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    return resultSets.apply(Rows.of(columns, rows, sessionZone));
  }

  private static byte[] bytes(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes;
    } else if (value instanceof String text) {
      return text.getBytes(UTF_8);
    } else if (value instanceof UUID id) {
      return ByteBuffer.allocate(16)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits())
          .array();
    }
    throw impossible(value, "byte[]");
  }

  private static char character(String text) {
    if (text.length() != 1) {
      throw impossible(text, "Character");
    }
    return text.charAt(0);
  }

  private static UUID uuid(Object value) {
    try {
      return value instanceof UUID id ? id : UUID.fromString(value.toString().strip());
    } catch (IllegalArgumentException e) {
      throw impossible(value, "UUID");
    }
  }

  private static URL url(Object value) {
    try {
      return URI.create(value.toString()).toURL();
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw impossible(value, "URL");
    }
  }

  static LakeException impossible(Object value, String target) {
    return Kind.CANNOT_CONVERT.error("Cannot convert " + shown(value) + " to " + target + ".");
  }

  static String shown(Object value) {
    String text = TypedValue.of(value).toString();
    return "'"
        + (text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text)
        + "'";
  }
}
