package org.ducklakejdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.result.Interval;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest extends EngineFixture {
  private final SoftAssertions softly = new SoftAssertions();

  @AfterEach
  void reportAll() {
    softly.assertAll();
  }

  private void assertTextIsTheEngines(String expression, String from, Object... parameters) {
    String sql =
        "SELECT v, v::VARCHAR, typeof(v) FROM (SELECT " + expression + " AS v " + from + ")";
    try (Rows rows = query(sql, parameters)) {
      assertThat(rows.next()).isTrue();
      softly.assertThat(rows.columns().get(0).type().name()).isEqualTo(rows.value(2));
      do {
        if (!String.valueOf(rows.text(0)).equals(String.valueOf(rows.value(1)))) {
          softly.fail("%s: %s is not %s", expression, rows.text(0), rows.value(1));
          return;
        }
      } while (rows.next());
    }
  }

  private List<String> allTypes() {
    connection.execute("CREATE TEMP TABLE every AS FROM test_all_types()");
    return texts("DESCRIBE every").stream().map(Quote::name).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "[%s, NULL]",
        "{'a b': %s}",
        "MAP {1: %s}",
        "row(%s)",
        "%s::VARIANT",
        "[%s]::VARIANT",
        "{a: %s}::VARIANT",
        "[%s::VARIANT]"
      })
  void everyTypeReadsAsTheEngineCastsIt(String shape) {
    for (String column : allTypes()) {
      assertTextIsTheEngines(shape.formatted(column), "FROM every");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NULL",
        "[NULL]",
        "['a,b', NULL]::VARIANT",
        "'[[\"a,b\"], [1], \"c,d\"]'::JSON::VARIANT",
        "['{}']::JSON[1]",
        "'{\"a\": [1, \"x\"]}'::JSON",
        "['{\"a\": 1}'::JSON, '\"b\"', NULL]",
        "{j: '[1]'::JSON, l: ['{}'::JSON]}",
        "'{\"a\": [1, \"x y\", null, {}, []], \"b\": null, \"\": {\"c\": 1.5}}'::JSON::VARIANT",
        "['', ' a', 'a ', 'a b', 'null', 'NuLl', 'a\\b', 'it''s\\', '\"', 'é🦆', chr(9) || 'a']",
        "MAP {'a=b': [1], 'c': NULL}",
        "[union_value(s := 'a,b'), union_value(s := NULL)]",
        "union_value(s := NULL::INTEGER)",
        "[0.5::DECIMAL(1,1), -0.5, 0]::DECIMAL(2,2)[]",
        "[0.0, '-0.0', 1e15, 1e16, 1e-4, 1e-5, 2e23, 5e-324, 'nan', '-nan', '-inf']::DOUBLE[]",
        "['24:00:00', '23:59:59.999999999']::TIME_NS[]",
        "['infinity', '-infinity', '0001-01-01 (BC) 01:02:03', '1582-10-10']::TIMESTAMP[]",
        "['1:02:03+05:30', '1:02:03-00:00:07', '0:0:0+00']::TIMETZ[]",
        "[0, -1, 255, -256]::BIGNUM[]",
        "'MULTIPOINT Z (1 2 3, EMPTY, 0.5 1e20 -1e-7)'::GEOMETRY",
        "'POINT (1 2)'::GEOMETRY('OGC:CRS84')"
      })
  void edgeValuesReadAsTheEngineCastsThem(String expression) {
    assertTextIsTheEngines(expression, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTC", "Europe/Berlin", "America/St_Johns", "Asia/Kathmandu", "Etc/GMT+5"})
  void instantsAreShownInTheSessionsZone(String zone) {
    connection.execute("SET TimeZone = " + Quote.text(zone));
    String seconds = "(hash(i) % 20000000000)::BIGINT - 15000000000";
    assertTextIsTheEngines("to_timestamp(" + seconds + ")", "FROM range(2000) t(i)");
    assertTextIsTheEngines("[timestamp_tz]", "FROM test_all_types()");
    assertTextIsTheEngines("timestamp_tz_ns", "FROM test_all_types()");
    assertTextIsTheEngines("'2026-01-01 00:00:00+00'::TIMESTAMPTZ::VARIANT", "");
  }

  @Test
  void randomValuesReadAsTheEngineCastsThem() {
    Random random = new Random(1);
    List<List<?>> samples =
        List.of(
            random.longs(5000).mapToObj(Double::longBitsToDouble).toList(),
            random
                .doubles(5000)
                .map(x -> x * Math.pow(10, random.nextInt(-6, 18)))
                .boxed()
                .toList(),
            random.ints(5000, -99999, 99999).mapToObj(n -> n / 100f).toList(),
            random
                .longs(3000)
                .mapToObj(n -> BigDecimal.valueOf(n >> random.nextInt(64), 12))
                .toList(),
            random.ints(3000, -800_000, 800_000).mapToObj(LocalDate::ofEpochDay).toList(),
            random
                .ints(3000, -30, 30)
                .mapToObj(n -> new Interval(n, n % 3, random.nextInt() * (long) (n % 5)))
                .toList(),
            random
                .ints(3000, 0, 20)
                .mapToObj(length -> List.of(randomText(random, length)))
                .toList());
    for (List<?> sample : samples) {
      assertTextIsTheEngines("unnest($1)", "", sample);
    }
  }

  /** The engine prints some floats with spare digits, and 2 to the 81st as twice that. */
  @Test
  void floatingPointTextAlwaysReadsBack() {
    for (int power = -1074; power < 1024; power++) {
      double value = Math.scalb(1.0, power);
      assertThat(Double.parseDouble(TypedValue.of(value).toString())).isEqualTo(value);
    }
    List<Float> floats =
        new Random(1).ints(5000).mapToObj(Float::intBitsToFloat).filter(Float::isFinite).toList();
    try (Rows rows = query("SELECT v, v::VARCHAR FROM unnest($1) t(v)", floats)) {
      for (float value : floats) {
        rows.next();
        assertThat(Float.parseFloat(rows.text(0))).isEqualTo(value);
        assertThat(rows.text(0).length()).isLessThanOrEqualTo(rows.text(1).length());
      }
    }
  }

  private static String randomText(Random random, int length) {
    int[] letters = "abcdefghijklmnopqrstuvwxyz \t\n\\'\",:=[{(\0é🦆".codePoints().toArray();
    return new String(
        random.ints(length, 0, letters.length).map(i -> letters[i]).toArray(), 0, length);
  }

  @Test
  void variantsAndNestedValuesComeBackFromParquet(@TempDir Path folder) {
    String file = Quote.text(folder.resolve("v.parquet").toString());
    connection.execute(
        "COPY (SELECT {a: i, b: ['a rather long text ' || i % 7]}::VARIANT AS x,"
            + " CASE WHEN i % 3 > 0 THEN [{s: repeat('x', i % 20)}, NULL] END AS y"
            + " FROM range(5000) t(i)) TO "
            + file);
    assertTextIsTheEngines("x", "FROM " + file);
    assertTextIsTheEngines("y", "FROM " + file + " WHERE random() < 0.5");
  }

  @Test
  void longStringsAreReadWhereverTheyLie() {
    connection.execute(
        "CREATE TEMP TABLE t AS SELECT i, i || repeat('-', i % 40) AS s FROM range(9000) t(i)");
    for (String rest :
        List.of("", "WHERE i % 7 = 0", "ORDER BY i DESC", "ORDER BY hash(i)", ", range(3)")) {
      try (Rows rows = query("SELECT i, s FROM t " + rest)) {
        assertThat(rows.next()).isTrue();
        do {
          long i = rows.longValue(0);
          assertThat(rows.value(1)).isEqualTo(i + "-".repeat((int) i % 40));
        } while (rows.next());
      }
    }
  }

  @Test
  void everyValueBindsBackUnchanged() {
    for (String column : allTypes()) {
      for (String shape : List.of(column, "[" + column + "]", "{'select': " + column + "}")) {
        List<Object> values = new ArrayList<>();
        SqlType type;
        try (Rows rows = query("SELECT " + shape + " FROM every")) {
          type = rows.columns().get(0).type();
          while (rows.next()) {
            values.add(new TypedValue(type, rows.value(0)));
          }
        }
        for (int row = 0; row < values.size(); row++) {
          String sql =
              "SELECT cast_to_type($1, %1$s) IS NOT DISTINCT FROM %1$s FROM every WHERE rowid = %2$d"
                  .formatted(shape, row);
          Object value = values.get(row);
          softly
              .assertThatCode(() -> assertThat(text(sql, value)).isEqualTo("true"))
              .as("%s in row %d", shape, row)
              .doesNotThrowAnyException();
        }
      }
    }
  }

  @Test
  void valuesAreOfThePromisedClasses() {
    try (Rows rows =
        query(
            "SELECT 1::TINYINT, 200::UTINYINT, 4000000000::UINTEGER, 18446744073709551615::UBIGINT,"
                + " DATE '1500-02-28', DATE 'infinity', TIMESTAMPTZ '2026-01-01 01:00+01', [1]")) {
      rows.next();
      assertThat(IntStream.range(0, 8).mapToObj(rows::value))
          .containsExactly(
              (byte) 1,
              (short) 200,
              4_000_000_000L,
              new BigInteger("18446744073709551615"),
              LocalDate.of(1500, 2, 28),
              LocalDate.MAX,
              OffsetDateTime.parse("2026-01-01T00:00Z"),
              List.of(1));
      assertThat(rows.longValue(2)).isEqualTo(4_000_000_000L);
    }
  }

  @Test
  void typesAreWholeWithParametersAndWithoutRows() {
    String sql = "SELECT $1 AS a, '1'::JSON AS a, [{x: 1.5}] AS c WHERE $2";
    for (boolean anyRows : List.of(true, false)) {
      try (Rows rows = query(sql, 1L, anyRows)) {
        assertThat(rows.columns()).extracting(ResultColumn::name).containsExactly("a", "a", "c");
        assertThat(rows.columns())
            .extracting(column -> column.type().name())
            .containsExactly("BIGINT", "JSON", "STRUCT(x DECIMAL(2,1))[]");
      }
    }
    assertThat(text("SELECT $1", new BigDecimal("1.5"))).isEqualTo("1.5");
    assertThat(text("SELECT $1", new BigDecimal("12345678901.234"))).isEqualTo("12345678901.234");
  }

  @Test
  void numbersTooLongForADecimalAreNeverBoundAsNull() {
    assertThat(text("SELECT $1", new BigDecimal("1E+3"))).isEqualTo("1000");
    assertThat(text("SELECT $1", new BigDecimal("1E+50"))).isEqualTo("1e+50");
    assertThat(text("SELECT $1", new BigDecimal("1." + "3".repeat(50))))
        .isEqualTo("1." + "3".repeat(37));
  }

  @Test
  void valuesSentAsTextKeepTheirTypeInExpressions() {
    assertThat(text("SELECT TIMESTAMP '2026-01-02' - $1 /* $1 */", new Interval(0, 1, 0)))
        .isEqualTo("2026-01-01 00:00:00");
    LocalDateTime nanos = LocalDateTime.parse("2026-01-02T03:04:05.123456789");
    assertThat(text("SELECT '$1 ' || year($1)", nanos)).isEqualTo("$1 2026");
    assertThat(text("SELECT $1::TIMESTAMP_NS", nanos)).isEqualTo("2026-01-02 03:04:05.123456789");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "Asia/Tokyo"})
  void aZonedTimeIsItsInstantOrItsWallClockAsTheStatementNeeds(String sessionZone) {
    connection.execute("SET TimeZone = " + Quote.text(sessionZone));
    for (String given : List.of("01:30+02:00", "02:30+02:00", "02:30+01:00")) {
      ZonedDateTime moment = ZonedDateTime.parse("2026-10-25T" + given);
      String through = " FROM (VALUES ($1)) t(v)";
      assertThat(text("SELECT epoch_ms(v::TIMESTAMPTZ)" + through, moment))
          .isEqualTo(Long.toString(moment.toInstant().toEpochMilli()));
      assertThat(text("SELECT v::TIMESTAMP" + through, moment))
          .isEqualTo("2026-10-25 " + given.substring(0, 5) + ":00");
      assertThat(text("SELECT minute($1)", moment)).isEqualTo("30");
    }
  }
}
