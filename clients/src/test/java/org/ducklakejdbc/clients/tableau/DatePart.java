package org.ducklakejdbc.clients.tableau;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;

/** Tableau's date parts in java.time: what the dialect's date functions must give. */
record DatePart(String name, DayOfWeek weekStart) {
  static final List<String> NAMES =
      List.of(
          "year",
          "quarter",
          "month",
          "week",
          "weekday",
          "dayofyear",
          "day",
          "hour",
          "minute",
          "second",
          "iso-year",
          "iso-quarter",
          "iso-week",
          "iso-weekday");

  long of(LocalDateTime time) {
    return switch (name) {
      case "year" -> time.getYear();
      case "quarter" -> time.get(IsoFields.QUARTER_OF_YEAR);
      case "month" -> time.getMonthValue();
      case "week" -> time.get(WeekFields.of(weekStart, 1).weekOfYear());
      case "weekday" -> time.get(WeekFields.SUNDAY_START.dayOfWeek());
      case "dayofyear" -> time.getDayOfYear();
      case "day" -> time.getDayOfMonth();
      case "hour" -> time.getHour();
      case "minute" -> time.getMinute();
      case "second" -> time.getSecond();
      case "iso-year" -> time.get(IsoFields.WEEK_BASED_YEAR);
      // Quarters have 13 weeks, and the last may have 14.
      case "iso-quarter" -> Math.min(3, (time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) - 1) / 13) + 1;
      case "iso-week" -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      default -> time.getDayOfWeek().getValue();
    };
  }

  String nameOf(LocalDateTime time) {
    return switch (name) {
      case "month" -> time.getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
      case "weekday" -> time.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
      default -> String.valueOf(of(time));
    };
  }

  LocalDateTime truncate(LocalDateTime time) {
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    return switch (name) {
      case "year" -> day.withDayOfYear(1);
      case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case "month" -> day.withDayOfMonth(1);
      case "week" -> day.with(TemporalAdjusters.previousOrSame(weekStart));
      case "iso-year" -> isoQuarterStart(4L * time.get(IsoFields.WEEK_BASED_YEAR));
      case "iso-quarter" -> isoQuarterStart(isoQuarters(time));
      case "iso-week" -> day.with(DayOfWeek.MONDAY);
      default -> time.truncatedTo((ChronoUnit) unit());
    };
  }

  /** The ISO parts keep the distance from their start. */
  LocalDateTime add(LocalDateTime time, long count) {
    if (!name.equals("iso-year") && !name.equals("iso-quarter")) {
      return time.plus(count, unit());
    }
    LocalDateTime start = truncate(time);
    return isoQuarterStart(isoQuarters(start) + count * (name.equals("iso-year") ? 4 : 1))
        .plus(Duration.between(start, time));
  }

  /** The number of boundaries crossed. */
  long between(LocalDateTime from, LocalDateTime to) {
    return switch (name) {
      case "iso-year" -> of(to) - of(from);
      case "iso-quarter" -> isoQuarters(to) - isoQuarters(from);
      default -> unit().between(truncate(from), truncate(to));
    };
  }

  private TemporalUnit unit() {
    return switch (name) {
      case "quarter" -> IsoFields.QUARTER_YEARS;
      case "iso-week" -> ChronoUnit.WEEKS;
      case "weekday", "dayofyear", "iso-weekday" -> ChronoUnit.DAYS;
      default -> ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT) + "S");
    };
  }

  private long isoQuarters(LocalDateTime time) {
    return 4L * time.get(IsoFields.WEEK_BASED_YEAR)
        + new DatePart("iso-quarter", weekStart).of(time)
        - 1;
  }

  private static LocalDateTime isoQuarterStart(long quarters) {
    return LocalDate.of((int) (quarters / 4), 1, 4)
        .with(DayOfWeek.MONDAY)
        .plusWeeks(quarters % 4 * 13)
        .atStartOfDay();
  }
}
