package org.ducklakejdbc.jdbc.resultset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ducklakejdbc.engine.EngineFixture;
import org.ducklakejdbc.jdbc.resultset.LakeResultSet.Owner;
import org.ducklakejdbc.jdbc.support.Parameters;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.result.Origins;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeResultSetTest extends EngineFixture {
  private final TimeZone jvmZone = TimeZone.getDefault();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(jvmZone);
  }

  private ResultSet row(String sql, Object... parameters) throws SQLException {
    ResultSet result = new LakeResultSet(query(sql, parameters));
    assertThat(result.next()).isTrue();
    return result;
  }

  private static String state(ThrowingCallable call) {
    return catchThrowableOfType(SQLException.class, call).getSQLState();
  }

  @Test
  void theCursorKnowsWhereItIs() throws SQLException {
    List<ResultSet> closed = new ArrayList<>();
    Owner owner =
        new Owner() {
          @Override
          public long maxRows() {
            return 2;
          }

          @Override
          public void closed(LakeResultSet resultSet) {
            closed.add(resultSet);
          }
        };
    ResultSet result =
        new LakeResultSet(query("SELECT range AS id FROM range(5)"), Origins.UNKNOWN, owner);
    assertThat(result.isBeforeFirst()).isTrue();
    assertThat(state(() -> result.getInt(1))).isEqualTo("24000");
    assertThat(result.next() && result.isFirst()).isTrue();
    assertThat(result.getInt("ID")).isZero();
    assertThat(state(() -> result.getInt(2))).isEqualTo("07009");
    assertThat(state(() -> result.getInt("other"))).isEqualTo("42S22");
    assertThat(state(result::previous)).isEqualTo("HYC00");
    assertThat(result.next()).isTrue();
    assertThat(result.getRow()).isEqualTo(2);
    assertThat(result.next()).isFalse();
    assertThat(result.isAfterLast()).isTrue();
    result.setFetchSize(10);
    result.close();
    result.close();
    assertThat(closed).containsExactly(result);
    assertThat(state(result::next)).isEqualTo("24000");
    assertThat(new LakeResultSet(query("FROM range(0)")).isBeforeFirst()).isFalse();
  }

  @Test
  void numbersConvertOrOverflow() throws SQLException {
    ResultSet row =
        row(
            "SELECT 300, -1.9, ' 42 ', 1e300, NULL::INTEGER, 'x', 2::HUGEINT << 70, 0.1::FLOAT, true");
    assertThat(row.getShort(1)).isEqualTo((short) 300);
    assertThat(state(() -> row.getByte(1))).isEqualTo("22003");
    assertThat(row.getLong(2)).isEqualTo(-1);
    assertThat(row.getDouble(2)).isEqualTo(-1.9);
    assertThat(row.getObject(3, int.class)).isEqualTo(42);
    assertThat(state(() -> row.getFloat(4))).isEqualTo("22003");
    assertThat(row.getString(4)).isEqualTo("1e+300");
    assertThat(row.getInt(5)).isZero();
    assertThat(row.wasNull()).isTrue();
    assertThat(row.getObject(5, Long.class)).isNull();
    assertThat(state(() -> row.getInt(6))).isEqualTo("22018");
    assertThat(state(() -> row.getLong(7))).isEqualTo("22003");
    assertThat(row.getObject(7)).isEqualTo(BigInteger.TWO.pow(71));
    assertThat(row.getBigDecimal(8)).isEqualTo(new BigDecimal("0.1"));
    assertThat(row.getInt(9)).isOne();
    assertThat(row.wasNull()).isFalse();
  }

  @Test
  void textBytesAndNestedValuesConvert() throws SQLException {
    UUID id = new UUID(-1, 2);
    ResultSet row =
        row(
            "SELECT $1, 'é', [1, NULL], {a: [DATE '2026-01-02']}, MAP {'k': 2}, INTERVAL 36 HOUR",
            id.toString());
    assertThat(row.getObject(1, UUID.class)).isEqualTo(id);
    assertThat(row.getBinaryStream(2)).hasBinaryContent(new byte[] {(byte) 0xC3, (byte) 0xA9});
    assertThat(row.getClob(2).getSubString(1, 5)).isEqualTo("é");
    Array array = row.getArray(3);
    assertThat((Integer[]) array.getArray()).containsExactly(1, null);
    assertThat(row.getObject(3, Long[].class)).containsExactly(1L, null);
    assertThat(state(() -> row.getObject(3, int[].class))).isEqualTo("22018");
    ResultSet elements = array.getResultSet(2, 1);
    assertThat(elements.next() && elements.getInt(1) == 2 && elements.getObject(2) == null)
        .isTrue();
    Struct struct = (Struct) row.getObject(4);
    assertThat(struct).hasToString("{'a': [2026-01-02]}");
    assertThat((Date[]) ((Array) struct.getAttributes()[0]).getArray())
        .containsExactly(Date.valueOf("2026-01-02"));
    assertThat(row.getObject(4, Map.class).containsKey("a")).isTrue();
    assertThat(row.getObject(5)).isEqualTo(Map.of("k", 2));
    assertThat(row.getObject(6, Duration.class)).isEqualTo(Duration.ofHours(36));
    assertThat(state(() -> row.getArray(2))).isEqualTo("22018");
    assertThat(state(() -> row.getInt(4))).isEqualTo("22018");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "America/Sao_Paulo"})
  void everyObjectIsOfItsColumnsClassAndBindsBack(String zone) throws Exception {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    connection.execute("CREATE TEMP TABLE every AS FROM test_all_types()");
    connection.execute(
        """
        INSERT INTO every (date, timestamp, time) VALUES
          ('1582-10-10', '1582-10-10 01:02:03', '01:02:03.456789'),
          ('2018-11-04', '2026-03-29 02:30:00', '01:02:03'),
          ('1500-02-28', '1850-01-01 00:00:00.5', NULL),
          ('infinity', '-infinity', NULL),
          ('0001-01-01', '2026-10-25 02:30:00', NULL)
        """);
    ResultSet all = row("FROM every");
    ResultSetMetaData meta = all.getMetaData();
    SoftAssertions softly = new SoftAssertions();
    do {
      for (int i = 1; i <= meta.getColumnCount(); i++) {
        Object value = all.getObject(i);
        if (value != null) {
          assertThat(value).isInstanceOf(Class.forName(meta.getColumnClassName(i)));
          String sql =
              "SELECT " + Quote.name(meta.getColumnName(i)) + " = $1 FROM every WHERE rowid = $2";
          for (Object bound :
              List.of(Parameters.of(value), Parameters.of(value, meta.getColumnType(i), -1))) {
            softly
                .assertThatCode(
                    () -> assertThat(text(sql, bound, all.getRow() - 1)).isEqualTo("true"))
                .as("%s = %s", meta.getColumnName(i), value)
                .doesNotThrowAnyException();
          }
        }
      }
    } while (all.next());
    softly.assertAll();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "Pacific/Kiritimati", "America/Los_Angeles"})
  void datesShowTheSameInAnyJvmZone(String zone) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    for (String text :
        List.of(
            "1200-03-04 05:06:07",
            "1850-01-01 00:00:00",
            "2026-10-25 02:30:00.000001",
            "2500-07-01 09:00:00")) {
      ResultSet row = row("SELECT $1::TIMESTAMP, $1::DATE, $1::TIME", text);
      assertThat(row.getTimestamp(1)).isEqualTo(Timestamp.valueOf(text));
      assertThat(row.getDate(2)).isEqualTo(Date.valueOf(text.substring(0, 10)));
      assertThat(row.getDate(1)).isEqualTo(row.getDate(2));
      assertThat(row.getTime(3)).isEqualTo(Time.valueOf(text.substring(11, 19)));
      assertThat(text("SELECT $1::TIMESTAMP", Parameters.of(Timestamp.valueOf(text))))
          .isEqualTo(text);
    }
    ResultSet row = row("SELECT TIMESTAMP '2026-03-29 02:30:00', DATE '0044-03-15 (BC)'");
    assertThat(row.getTimestamp(1).toLocalDateTime())
        .isEqualTo(LocalDateTime.of(2026, 3, 29, 2, 30));
    assertThat(row.getDate(2).toLocalDate()).isEqualTo(LocalDate.of(-43, 3, 15));
  }

  @Test
  void timestampsKeepTheirInstantWhenClocksGoBack() throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    for (String session : List.of("UTC", "Europe/Berlin")) {
      connection.execute("SET TimeZone = " + Quote.text(session));
      for (String text : List.of("24T23:30", "25T00:30", "25T01:30")) {
        Timestamp bound = Timestamp.from(Instant.parse("2026-10-" + text + ":00Z"));
        ResultSet row = row("SELECT $1::TIMESTAMPTZ AS t, epoch_ms(t)", Parameters.of(bound));
        assertThat(row.getTimestamp(1)).isEqualTo(bound);
        assertThat(row.getLong(2)).isEqualTo(bound.getTime());
      }
    }
  }

  @Test
  void aCalendarGivesTheZoneOfAWallClock() throws SQLException {
    Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    Timestamp instant = Timestamp.from(Instant.parse("2026-01-01T20:00:00Z"));
    ResultSet row =
        row(
            "SELECT $1::TIMESTAMP, $2::TIMESTAMPTZ",
            Parameters.of(instant, tokyo),
            Parameters.of(instant, tokyo));
    assertThat(row.getString(1)).isEqualTo("2026-01-02 05:00:00");
    assertThat(row.getTimestamp(1, tokyo)).isEqualTo(instant);
    assertThat(row.getTimestamp(2, tokyo)).isEqualTo(instant);
    assertThat(Parameters.of(row.getDate(2, tokyo), tokyo)).isEqualTo(LocalDate.of(2026, 1, 2));
  }

  @Test
  void metadataDescribesEachColumn() throws SQLException {
    ResultSetMetaData meta = row("SELECT 1::DECIMAL(10,2) AS d, 1::UINTEGER").getMetaData();
    assertThat(List.of(meta.getColumnType(1), meta.getPrecision(1), meta.getScale(1)))
        .containsExactly(Types.DECIMAL, 10, 2);
    assertThat(meta.getColumnTypeName(1)).isEqualTo("DECIMAL(10,2)");
    assertThat(meta.getColumnType(2)).isEqualTo(Types.BIGINT);
    assertThat(meta.isSigned(2)).isFalse();
    assertThat(state(() -> meta.getColumnName(0))).isEqualTo("07009");
  }
}
