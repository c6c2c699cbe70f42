package org.ducklakejdbc.jdbc.support;

import static java.time.ZoneOffset.UTC;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.ducklakejdbc.result.TypedValue;

/**
 * Between {@code java.time} and the date classes of {@code java.sql}, which count milliseconds,
 * follow the Julian calendar before 1582 and cannot show a time that a zone's clocks skipped. Where
 * one cannot hold a value, a subclass does, and gives it back when printed, converted or bound.
 */
@SuppressWarnings("JavaUtilDate") // JDBC is defined by these classes.
final class LegacyTime {
  private static final long DAY = 86_400_000;
  private static final long GREGORIAN_FROM = LocalDate.of(1583, 1, 1).toEpochDay() * DAY;
  // A whole number of seconds, with room for any offset.
  private static final long INFINITE = Long.MAX_VALUE / DAY * DAY - DAY;

  private LegacyTime() {}

  static Timestamp timestamp(LocalDateTime local, TimeZone zone) {
    long millis = millis(local, zone);
    int nanos = local.get(ChronoField.NANO_OF_SECOND);
    if (!isPlain(local, millis, zone)) {
      return new ExactTimestamp(millis, local);
    }
    Timestamp timestamp = new Timestamp(millis);
    timestamp.setNanos(nanos);
    return timestamp;
  }

  static Timestamp timestamp(OffsetDateTime instant, TimeZone zone) {
    if (instant.getYear() > 1582 && !instant.equals(OffsetDateTime.MAX)) {
      return Timestamp.from(instant.toInstant());
    }
    return timestamp(wallClock(instant, zone), zone);
  }

  static LocalDateTime wallClock(OffsetDateTime instant, TimeZone zone) {
    if (instant.equals(OffsetDateTime.MAX) || instant.equals(OffsetDateTime.MIN)) {
      return instant.toLocalDateTime();
    }
    return instant
        .withOffsetSameInstant(offset(instant.toEpochSecond() * 1000, zone))
        .toLocalDateTime();
  }

  static Date date(LocalDate date, TimeZone zone) {
    LocalDateTime start = date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
    long millis = millis(start, zone);
    return isPlain(start, millis, zone) ? new Date(millis) : new ExactDate(millis, date);
  }

  static Time time(LocalTime time, TimeZone zone) {
    return new Time(millis(time.atDate(LocalDate.EPOCH), zone));
  }

  /** As {@link #time}, but it keeps what is finer than a second when printed or bound. */
  static Time exactTime(LocalTime time, TimeZone zone) {
    Time plain = time(time, zone);
    return time.get(ChronoField.NANO_OF_SECOND) == 0 ? plain : new ExactTime(plain.getTime(), time);
  }

  /** A LocalDate, a LocalTime, or for a timestamp its wall clock with the zone's offset. */
  static Object toModern(java.util.Date value, TimeZone zone) {
    long millis = value.getTime();
    if (value instanceof Exact exact && exact.stillAt(millis)) {
      return exact.value();
    }
    LocalDateTime local = local(millis, zone);
    if (value instanceof Date) {
      return local.toLocalDate();
    } else if (value instanceof Time) {
      return local.toLocalTime();
    } else if (Math.abs(millis) >= INFINITE) {
      return local;
    }
    return (value instanceof Timestamp timestamp ? local.withNano(nanos(timestamp)) : local)
        .atZone(offset(millis, zone));
  }

  private static int nanos(Timestamp timestamp) {
    return timestamp.toInstant().get(ChronoField.NANO_OF_SECOND);
  }

  private static ZoneOffset offset(long millis, TimeZone zone) {
    return ZoneOffset.ofTotalSeconds(zone.getOffset(millis) / 1000);
  }

  private static boolean isPlain(LocalDateTime local, long millis, TimeZone zone) {
    if (local.getYear() < 1 || local.getYear() > 9999) {
      return false;
    }
    return millis >= GREGORIAN_FROM
        ? millis + zone.getOffset(millis) == asIfUtc(local)
        : local(millis, zone).withNano(0).equals(local.withNano(0));
  }

  private static long asIfUtc(LocalDateTime local) {
    return local.toEpochSecond(UTC) * 1000 + local.get(ChronoField.MILLI_OF_SECOND);
  }

  private static long millis(LocalDateTime local, TimeZone zone) {
    if (local.equals(LocalDateTime.MAX) || local.equals(LocalDateTime.MIN)) {
      return Long.signum(local.getYear()) * INFINITE;
    }
    long utc = asIfUtc(local);
    int offset = zone.getOffset(utc - DAY);
    if (utc >= GREGORIAN_FROM && offset == zone.getOffset(utc + DAY)) {
      return utc - offset;
    }
    Calendar calendar = new GregorianCalendar(zone);
    calendar.set(Calendar.ERA, local.get(ChronoField.ERA));
    calendar.set(
        local.get(ChronoField.YEAR_OF_ERA),
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    calendar.set(Calendar.MILLISECOND, local.get(ChronoField.MILLI_OF_SECOND));
    return calendar.getTimeInMillis();
  }

  private static LocalDateTime local(long millis, TimeZone zone) {
    if (Math.abs(millis) >= INFINITE) {
      return millis > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    LocalDateTime local =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), offset(millis, zone));
    if (millis >= GREGORIAN_FROM) {
      return local;
    }
    Calendar calendar = new GregorianCalendar(zone);
    calendar.setTimeInMillis(millis);
    int year = calendar.get(Calendar.YEAR);
    boolean beforeChrist = calendar.get(Calendar.ERA) == GregorianCalendar.BC;
    // Days are added because the Julian calendar has leap days that the Gregorian lacks.
    return LocalDate.of(beforeChrist ? 1 - year : year, calendar.get(Calendar.MONTH) + 1, 1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1)
        .atTime(local.toLocalTime());
  }

  /** Remembers the value that it was made from, until someone sets it to another time. */
  private interface Exact {
    Object value();

    boolean stillAt(long millis);
  }

  private static final class ExactTimestamp extends Timestamp implements Exact {
    private static final long serialVersionUID = 1L;

    private final long millis;
    private final LocalDateTime value;

    ExactTimestamp(long millis, LocalDateTime value) {
      super(millis);
      setNanos(value.get(ChronoField.NANO_OF_SECOND));
      this.millis = getTime();
      this.value = value;
    }

    @Override
    public Object value() {
      return value;
    }

    @Override
    public boolean stillAt(long now) {
      return now == millis;
    }

    @Override
    public LocalDateTime toLocalDateTime() {
      return stillAt(getTime()) ? value : super.toLocalDateTime();
    }

    @Override
    public String toString() {
      return TypedValue.of(toLocalDateTime()).toString();
    }
  }

  private static final class ExactDate extends Date implements Exact {
    private static final long serialVersionUID = 1L;

    private final long millis;
    private final LocalDate value;

    ExactDate(long millis, LocalDate value) {
      super(millis);
      this.millis = millis;
      this.value = value;
    }

    @Override
    public Object value() {
      return value;
    }

    @Override
    public boolean stillAt(long now) {
      return now == millis;
    }

    @Override
    public LocalDate toLocalDate() {
      return stillAt(getTime()) ? value : super.toLocalDate();
    }

    @Override
    public String toString() {
      return TypedValue.of(toLocalDate()).toString();
    }
  }

  private static final class ExactTime extends Time implements Exact {
    private static final long serialVersionUID = 1L;

    private final long millis;
    private final LocalTime value;

    ExactTime(long millis, LocalTime value) {
      super(millis);
      this.millis = millis;
      this.value = value;
    }

    @Override
    public Object value() {
      return value;
    }

    @Override
    public boolean stillAt(long now) {
      return now == millis;
    }

    @Override
    public LocalTime toLocalTime() {
      return stillAt(getTime()) ? value : super.toLocalTime();
    }

    @Override
    public String toString() {
      return TypedValue.of(toLocalTime()).toString();
    }
  }
}
