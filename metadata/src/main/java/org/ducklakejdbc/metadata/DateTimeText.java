package org.ducklakejdbc.metadata;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date or timestamp in ISO order, as DuckDB and the catalog databases print them.
 *
 * @param offset absent if the text names no time zone
 */
public record DateTimeText(LocalDateTime local, @Nullable ZoneOffset offset) {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{4,7})-(\\d\\d)-(\\d\\d)"
              + "(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[+-]\\d\\d(?::?\\d\\d){0,2})?)?");

  public static Optional<DateTimeText> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      LocalDate date =
          LocalDate.of(
              Integer.parseInt(parts.group(1)),
              Integer.parseInt(parts.group(2)),
              Integer.parseInt(parts.group(3)));
      LocalTime time =
          parts.group(4) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(4));
      return Optional.of(
          new DateTimeText(
              date.atTime(time), parts.group(5) == null ? null : ZoneOffset.of(parts.group(5))));
    } catch (DateTimeException noSuchDate) {
      return Optional.empty();
    }
  }

  /** An instant as DuckDB prints it in UTC. */
  public static String format(Instant instant) {
    LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    return utc.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(utc) + "+00";
  }

  /** The instant, taking a text without a zone as UTC. */
  public Instant instant() {
    return local.toInstant(requireNonNullElse(offset, ZoneOffset.UTC));
  }
}
