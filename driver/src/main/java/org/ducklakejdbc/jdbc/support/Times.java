package org.ducklakejdbc.jdbc.support;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.ducklakejdbc.metadata.DateTimeText;
import org.ducklakejdbc.result.Interval;

/** Conversions among the {@code java.time} classes, and from their text. */
final class Times {
  private Times() {}

  /** A text as the date or time that it spells; any other value as it is. */
  static Object parsed(Object value) {
    if (!(value instanceof String given)) {
      return value;
    }
    String text = given.strip();
    if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("-infinity")) {
      return text.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX;
    }
    DateTimeText timestamp = DateTimeText.parse(text).orElse(null);
    if (timestamp != null) {
      return timestamp.offset() == null
          ? timestamp.local()
          : timestamp.local().atOffset(timestamp.offset());
    }
    DateTimeText time =
        DateTimeText.parse("1970-01-01 " + text)
            .orElseThrow(() -> Conversions.impossible(value, "date or time"));
    LocalTime clock = time.local().toLocalTime();
    return time.offset() == null ? clock : clock.atOffset(time.offset());
  }

  static LocalDateTime toLocalDateTime(Object given, ZoneId zone) {
    Object value = parsed(given);
    if (value instanceof LocalDateTime local) {
      return local;
    } else if (value instanceof LocalDate date) {
      return date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    } else if (value instanceof OffsetTime time) {
      return time.toLocalTime().atDate(LocalDate.EPOCH);
    } else if (value instanceof ZonedDateTime moment) {
      return moment.toLocalDateTime();
    } else if (value instanceof OffsetDateTime instant) {
      return toZonedDateTime(instant, zone).toLocalDateTime();
    }
    throw Conversions.impossible(given, "date or time");
  }

  static LocalDate toLocalDate(Object given, ZoneId zone) {
    Object value = parsed(given);
    if (value instanceof LocalTime || value instanceof OffsetTime) {
      throw Conversions.impossible(given, "date");
    }
    return toLocalDateTime(value, zone).toLocalDate();
  }

  static LocalTime toLocalTime(Object value, ZoneId zone) {
    if (value instanceof LocalDate) {
      throw Conversions.impossible(value, "time");
    }
    return toLocalDateTime(value, zone).toLocalTime();
  }

  static OffsetDateTime toOffsetDateTime(Object given, ZoneId zone) {
    Object value = parsed(given);
    if (value instanceof OffsetDateTime instant) {
      return instant;
    } else if (value instanceof ZonedDateTime moment) {
      return moment.toOffsetDateTime();
    } else if (value instanceof OffsetTime time) {
      return time.atDate(LocalDate.EPOCH);
    }
    LocalDateTime local = toLocalDateTime(value, zone);
    if (local.equals(LocalDateTime.MAX) || local.equals(LocalDateTime.MIN)) {
      return local.getYear() > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
    }
    // Of a time that the clocks show twice, DuckDB too takes the later.
    return local.atZone(zone).withLaterOffsetAtOverlap().toOffsetDateTime();
  }

  static ZonedDateTime toZonedDateTime(Object value, ZoneId zone) {
    OffsetDateTime instant = toOffsetDateTime(value, zone);
    return instant.equals(OffsetDateTime.MAX) || instant.equals(OffsetDateTime.MIN)
        ? instant.toZonedDateTime()
        : instant.atZoneSameInstant(zone);
  }

  static Duration toDuration(Object value) {
    if (value instanceof Interval interval && interval.months() == 0) {
      return Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
    }
    throw Conversions.impossible(value, "Duration");
  }

  static Period toPeriod(Object value) {
    if (value instanceof Interval interval && interval.micros() == 0) {
      return Period.of(0, interval.months(), interval.days()).normalized();
    }
    throw Conversions.impossible(value, "Period");
  }

  static Interval toInterval(Duration duration) {
    return new Interval(0, 0, duration.dividedBy(ChronoUnit.MICROS.getDuration()));
  }

  static Interval toInterval(Period period) {
    int days = (int) period.get(ChronoUnit.DAYS);
    return new Interval(Math.toIntExact(period.toTotalMonths()), days, 0);
  }
}
