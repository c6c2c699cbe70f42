package org.ducklakejdbc.tck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Function;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * Every scalar type of format 1.0, with awkward values in ascending order. Each value is one that
 * Parquet holds exactly.
 */
public enum SampleType {
  BOOLEAN("BOOLEAN", Family.NUMBER, Boolean::valueOf, "false|true"),
  TINYINT("TINYINT", Family.NUMBER, Byte::valueOf, "-128|-10|-9|-1|0|1|2|9|10|127"),
  SMALLINT("SMALLINT", Family.NUMBER, Short::valueOf, "-32768|-129|-1|0|2|3|99|100|256|32767"),
  INTEGER(
      "INTEGER",
      Family.NUMBER,
      Integer::valueOf,
      "-2147483648|-3|0|1|2|3|10|16777216|16777217|2147483647"),
  BIGINT(
      "BIGINT",
      Family.NUMBER,
      Long::valueOf,
      "-9223372036854775808|-2|0|2|9|10|16777217|9007199254740992|9007199254740993|9223372036854775807"),
  HUGEINT(
      "HUGEINT",
      Family.NUMBER,
      BigInteger::new,
      "-" + "9".repeat(38) + "|-1|0|2|9007199254740993|18446744073709551617|" + "9".repeat(38)),
  UTINYINT("UTINYINT", Family.NUMBER, Short::valueOf, "0|1|2|10|127|128|255"),
  USMALLINT("USMALLINT", Family.NUMBER, Integer::valueOf, "0|2|3|32767|32768|65535"),
  UINTEGER("UINTEGER", Family.NUMBER, Long::valueOf, "0|2|10|2147483647|2147483648|4294967295"),
  UBIGINT(
      "UBIGINT",
      Family.NUMBER,
      BigInteger::new,
      "0|2|9007199254740993|9223372036854775807|9223372036854775808|18446744073709551615"),
  UHUGEINT(
      "UHUGEINT",
      Family.NUMBER,
      BigInteger::new,
      "0|2|9007199254740993|18446744073709551617|" + "9".repeat(38)),
  FLOAT(
      "FLOAT",
      Family.NUMBER,
      Float::valueOf,
      "-Infinity|-3.4028235e38|-2.5|-0.0|0.0|1e-45|0.1|0.3|2.5|16777216|3.4028235e38|Infinity|NaN"),
  DOUBLE(
      "DOUBLE",
      Family.NUMBER,
      Double::valueOf,
      "-Infinity|-1.7976931348623157e308|-0.0|0.0|5e-324|0.1|0.3|0.30000000000000004|2.5|9007199254740992|1e308|Infinity|NaN"),
  SMALL_DECIMAL(
      "DECIMAL(4, 1)",
      Family.NUMBER,
      BigDecimal::new,
      "-999.9|-2.5|-0.1|0.0|0.1|0.3|1.5|2.0|2.5|999.9"),
  DECIMAL(
      "DECIMAL(18, 6)",
      Family.NUMBER,
      BigDecimal::new,
      "-999999999999.999999|-0.000001|0|0.1|0.25|2.499999|2.5|16777216.5|999999999999.999999"),
  WIDE_DECIMAL(
      "DECIMAL(38, 10)",
      Family.NUMBER,
      BigDecimal::new,
      "-"
          + "9".repeat(28)
          + ".9999999999|0|0.0000000001|0.3|2.5|9007199254740992.5|"
          + "9".repeat(28)
          + ".9999999999"),
  DATE(
      "DATE",
      Family.INSTANT,
      LocalDate::parse,
      "-infinity|0044-03-15 (BC)|0001-01-01|1582-10-10|1969-12-31|1970-01-01|2026-10-24|2026-10-25|9999-12-31|12000-01-01|infinity"),
  TIMESTAMP(
      "TIMESTAMP",
      Family.INSTANT,
      SampleType::timestamp,
      "-infinity|0044-03-15 (BC) 12:00:00|1969-12-31 23:59:59.999999|1970-01-01 00:00:00|2026-10-24 23:59:59.5|2026-10-25 00:00:00|2026-10-25 02:30:00.000001|12000-01-01 00:00:00|infinity"),
  TIMESTAMP_S(
      "TIMESTAMP_S",
      Family.INSTANT,
      SampleType::timestamp,
      "0001-01-01 00:00:00|1969-12-31 23:59:59|2026-10-24 23:59:59|2026-10-25 00:00:00|2026-10-25 02:30:00|9999-12-31 23:59:59"),
  TIMESTAMP_MS(
      "TIMESTAMP_MS",
      Family.INSTANT,
      SampleType::timestamp,
      "1500-01-01 00:00:00|1969-12-31 23:59:59.999|2026-10-24 23:59:59.5|2026-10-25 00:00:00|2026-10-25 00:00:00.001|9999-12-31 23:59:59.999"),
  TIMESTAMP_NS(
      "TIMESTAMP_NS",
      Family.INSTANT,
      SampleType::timestamp,
      "-infinity|1700-01-01 00:00:00|1969-12-31 23:59:59.999999999|2026-10-25 00:00:00|2026-10-25 00:00:00.000000001|2026-10-25 02:30:00.0000015|2262-01-01 00:00:00|infinity"),
  TIMESTAMPTZ(
      "TIMESTAMPTZ",
      Family.INSTANT,
      text -> OffsetDateTime.parse(text.replace(' ', 'T')),
      "-infinity|1500-01-01 00:00:00+00:00|1970-01-01 00:00:00+00:00|2026-10-25 00:00:00+05:30|2026-10-24 22:00:00+00:00|2026-10-25 02:30:00+02:00|2026-10-25 02:30:00.000001+01:00|2026-10-24 23:00:00-07:00|infinity"),
  TIME(
      "TIME",
      Family.TIME,
      LocalTime::parse,
      "00:00:00|00:00:00.000001|09:30:00|12:00:00.5|23:59:59.999999|24:00:00"),
  TIME_NS(
      "TIME_NS",
      Family.TIME,
      Function.identity(),
      "00:00:00|00:00:00.000000001|09:30:00|12:00:00.500000001|23:59:59.999999999"),
  TIMETZ(
      "TIMETZ",
      Family.TIME,
      Function.identity(),
      "00:00:00+00|09:30:00+00|12:00:00.5+00|23:59:59.999999+00"),
  INTERVAL(
      "INTERVAL",
      Family.OTHER,
      Function.identity(),
      "0 seconds|0.001 seconds|23 hours|1 day|30 days|1 month|100 years"),
  VARCHAR(
      "VARCHAR",
      Family.TEXT,
      Function.identity(),
      "| |10|2026-10-25|9|Apple|NULL|a|a\0b|a%|a\\b|a_c|abc|apple|it's|"
          + "z".repeat(300)
          + "1|"
          + "z".repeat(300)
          + "2|"
          + "é".repeat(200)
          + "|ａ|😀|"
          + "😀".repeat(70)
          + "x"),
  JSON("JSON", Family.TEXT, Function.identity(), "\"a\"|10|9|[1, 2]|null|{\"a\": \"x'y\"}"),
  BLOB(
      "BLOB",
      Family.TEXT,
      text -> text.getBytes(UTF_8),
      "|\\x00|\\x00\\x00|10|ab|" + "z".repeat(300) + "|\\x7F|\\x80|\\xFF\\xFF"),
  UUID(
      "UUID",
      Family.OTHER,
      java.util.UUID::fromString,
      "00000000-0000-0000-0000-000000000000|550e8400-e29b-41d4-a716-446655440000|550e8400-e29b-41d4-7716-446655440001|7fffffff-ffff-ffff-ffff-ffffffffffff|80000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff");

  /** Types that are worth comparing with each other. */
  public enum Family {
    NUMBER,
    INSTANT,
    TIME,
    TEXT,
    OTHER
  }

  private final String sql;
  private final Family family;

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  private final Function<String, ?> parser;

  private final String samples;

  SampleType(String sql, Family family, Function<String, ?> parser, String samples) {
    this.sql = sql;
    this.family = family;
    this.parser = parser;
    this.samples = samples;
  }

  public String sql() {
    return sql;
  }

  public Family family() {
    return family;
  }

  public List<String> samples() {
    return List.of(samples.split("\\|", -1));
  }

  /** The sample as a constant of this type. */
  public String constant(String sample) {
    return "CAST(" + quoted(sample) + " AS " + sql + ")";
  }

  /** The sample as a string constant. */
  public static String quoted(String sample) {
    String literal = Sql.literal(sample);
    return sample.contains("\0") ? "(" + literal.replace("\0", "' || chr(0) || '") + ")" : literal;
  }

  /** The sample as a value to bind: its text where Java has no such value. */
  public Object parameter(String sample) {
    try {
      return parser.apply(sample);
    } catch (DateTimeException e) {
      return sample;
    }
  }

  private static LocalDateTime timestamp(String text) {
    return LocalDateTime.parse(text.replace(' ', 'T'));
  }
}
