package org.ducklakejdbc.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

class EscapeTest {
  /** Each call, and the value that JDBC's appendix C gives it. */
  private static final String FUNCTIONS =
      """
      ABS(-2) = 2; ACOS(1) = 0.0; ASIN(0) = 0.0; ATAN(0) = 0.0; ATAN2(0, 1) = 0.0; CEILING(1.2) = 2
      COS(0) = 1.0; COT(pi() / 4) BETWEEN 0.99 AND 1.01 = true; DEGREES(pi()) = 180.0; EXP(0) = 1.0
      FLOOR(-1.2) = -2; LOG(exp(2)) = 2.0; LOG10(1000) = 3.0; MOD(-7, 3) = -1; POWER(2, 3) = 8.0
      PI() = 3.141592653589793; RADIANS(180) = 3.141592653589793; ROUND(1.25, 1) = 1.3; SIGN(-3) = -1
      RAND() BETWEEN 0 AND 1 = true; RAND(7) BETWEEN 0 AND 1 = true; SIN(0) = 0.0; SQRT(9) = 3.0
      TAN(0) = 0.0; TRUNCATE(1.29, 1) = 1.2
      ASCII('AB') = 65; CHAR(65) = A; CHAR_LENGTH('é ') = 2; CHARACTER_LENGTH('é', CHARACTERS) = 1
      CONCAT('a', 'b') = ab; CONCAT('a', NULL) = NULL; INSERT('abcd', 2, 2, 'XYZ') = aXYZd
      LCASE('Ab') = ab; UCASE('Ab') = AB; LEFT('abc', 2) = ab; RIGHT('abc', 2) = bc; LENGTH(' a  ') = 2
      LOCATE('b', 'abcb') = 2; LOCATE('b', 'abcb', 3) = 4; LOCATE('a', 'abcb', 2) = 0
      LOCATE(NULL, 'a', 1) = NULL; LTRIM('  a') = a; RTRIM('a  ') || '.' = a.; OCTET_LENGTH('é') = 2
      POSITION('b' IN 'abc') = 2; REPEAT('ab', 2) = abab
      REPLACE('aba', 'a', 'c') = cbc; SPACE(2) || '.' =   .; SUBSTRING('abcd', 2, 2) = bc
      SUBSTRING('abcd', 3) = cd; SUBSTRING('abcd', 2, 1, CHARACTERS) = b
      CURDATE() - current_date = 0; CURRENT_DATE() - current_date = 0; CURRENT_DATE - current_date = 0
      CURTIME() IN (localtime) = true; CURRENT_TIME() IN (localtime) = true
      NOW() - localtimestamp = 00:00:00; CURRENT_TIMESTAMP - localtimestamp = 00:00:00
      DAYNAME(@) = Sunday; DAYOFMONTH(@) = 1; DAYOFWEEK(@) = 1; DAYOFYEAR(@) = 32; HOUR(@) = 13
      EXTRACT(YEAR FROM @) = 2026; MINUTE(@) = 14; MONTH(@) = 2; MONTHNAME(@) = February
      QUARTER(@) = 1; SECOND(@) = 15; WEEK(@) = 5; YEAR(@) = 2026
      TIMESTAMPADD(SQL_TSI_QUARTER, 1 + 1, @) = 2026-08-01 13:14:15
      TIMESTAMPADD(SQL_TSI_WEEK, -1, @) = 2026-01-25 13:14:15
      TIMESTAMPADD(SQL_TSI_FRAC_SECOND, 500000000, @) = 2026-02-01 13:14:15.5
      TIMESTAMPDIFF(SQL_TSI_DAY, @, {d '2026-02-04'}) = 2
      TIMESTAMPDIFF(SQL_TSI_FRAC_SECOND, @, {ts '2026-02-01 13:14:16'}) = 1000000000
      DATABASE() = lake; IFNULL(NULL, 2) = 2; USER() IN (current_user) = true
      CONVERT('12', SQL_INTEGER) + 1 = 13; CONVERT(1.23456, DECIMAL) = 1.2345600000; reverse('ab') = ba
      """;

  private Connection connection;

  @BeforeEach
  void open(Lake lake) throws SQLException {
    connection = lake.connect();
    Sql.execute(
        connection,
        "CREATE TABLE t (id INTEGER, name VARCHAR, day DATE)",
        "INSERT INTO t VALUES (1, 'a_b', {d '2026-01-01'}), (2, 'axb', {d '2026-01-02'})");
  }

  @OnEveryCatalog(only = SQLITE)
  void everyListedFunctionGivesItsValue() throws SQLException {
    Set<String> called = new HashSet<>();
    Pattern example = Pattern.compile("(([\\w]+)(?:\\(.*?\\)(?= [=B|+-]| IN \\())?)(.*) = (.*)");
    for (String line : FUNCTIONS.strip().split("\n|; ", -1)) {
      Matcher parts = example.matcher(line.replace("@", "{ts '2026-02-01 13:14:15'}"));
      assertThat(parts.matches()).as(line).isTrue();
      assertRows(connection, "SELECT {fn " + parts.group(1) + "}" + parts.group(3))
          .containsExactly(parts.group(4));
      called.add(parts.group(2));
    }
    DatabaseMetaData metadata = connection.getMetaData();
    for (String list :
        List.of(
            metadata.getNumericFunctions(),
            metadata.getStringFunctions(),
            metadata.getTimeDateFunctions(),
            metadata.getSystemFunctions())) {
      assertThat(called).contains(list.split(",", -1));
    }
  }

  @OnEveryCatalog(only = SQLITE)
  void supportsConvertAgreesWithTheEngine() throws SQLException {
    Map<JDBCType, String> samples = new EnumMap<>(JDBCType.class);
    for (JDBCType type : JDBCType.values()) {
      int code = type.getVendorTypeNumber();
      if (connection.getMetaData().supportsConvert(code, code)) {
        samples.put(type, type.name().matches("DATE|TIME.*") ? "2026-01-02 03:04:05" : "1");
      }
    }
    assertThat(samples).containsKeys(JDBCType.BIT, JDBCType.NCLOB, JDBCType.TIME_WITH_TIMEZONE);
    for (JDBCType from : samples.keySet()) {
      for (JDBCType to : samples.keySet()) {
        String text = samples.get(from.name().matches(".*(CHAR|CLOB)") ? to : from);
        boolean converts = true;
        try {
          Sql.rows(
              connection,
              "SELECT {fn CONVERT({fn CONVERT('%s', SQL_%s)}, %s)}".formatted(text, from, to));
        } catch (SQLException e) {
          converts = false;
        }
        assertThat(
                connection
                    .getMetaData()
                    .supportsConvert(from.getVendorTypeNumber(), to.getVendorTypeNumber()))
            .as("%s to %s", from, to)
            .isEqualTo(converts);
      }
    }
  }

  @OnEveryCatalog(only = SQLITE)
  void literalsJoinsPatternsAndLimits() throws SQLException {
    assertRows(connection, "SELECT{t '01:02:03'}AS a, {TS '2026-01-02 03:04:05.123456789'}")
        .containsExactly("01:02:03|2026-01-02 03:04:05.123456789");
    assertRows(
            connection,
            "SELECT a.id, b.id FROM {oj t a LEFT OUTER JOIN t b ON b.day > a.day} WHERE a.day >= {d '2026-01-01'} ORDER BY 1")
        .containsExactly("1|2", "2|NULL");
    assertRows(connection, "SELECT id FROM t WHERE name LIKE 'a!_b' {escape '!'}")
        .containsExactly("1");
    assertRows(connection, "SELECT id FROM t ORDER BY id {limit ? offset ?}", 1, 1)
        .containsExactly("2");
  }

  @OnEveryCatalog(only = SQLITE)
  void parametersKeepTheirOrderThoughArgumentsMove() throws SQLException {
    assertRows(
            connection, "SELECT ?, {fn LOCATE(?, {fn LCASE(?)}, ?)}, ?", "x", "b", "ABCB", 3, "y")
        .containsExactly("x|4|y");
    assertRows(connection, "SELECT ?; SELECT {fn LOCATE(?, ?)}", 0, "c", "abc")
        .containsExactly("3");
  }

  @OnEveryCatalog(only = SQLITE)
  void duckDbsOwnBracesAndQuotedTextStay() throws SQLException {
    String sql =
        "SELECT {d: 1, fn: 2}, MAP {t || 'x': 1}, '{d ''x''}' /* {fn */ FROM (SELECT 'a' AS t);";
    assertThat(connection.nativeSQL(sql)).isEqualTo(sql);
    assertRows(connection, sql).containsExactly("{'d': 1, 'fn': 2}|{ax=1}|{d 'x'}");
    assertThat(connection.nativeSQL("SELECT {fn UCASE(a)}, ? FROM t; {call f}"))
        .isEqualTo("SELECT upper(a), ? FROM t; CALL f()");
  }

  @OnEveryCatalog(only = SQLITE)
  void badEscapesAreNamed() throws SQLException {
    assertState("42601", connection, "SELECT {d 5}").hasMessageContaining("one string");
    assertState("42601", connection, "SELECT {fn}").hasMessageContaining("empty");
    assertState("42601", connection, "SELECT {fn UCASE('a') 1}");
    assertState("42601", connection, "SELECT {fn TIMESTAMPADD(fortnight, 1, now())}")
        .hasMessageContaining("fortnight");
    assertState("42883", connection, "SELECT {fn LCASE('a', 'b')}").hasMessageContaining("LCASE");
    assertState("HYC00", connection, "SELECT {fn CONVERT(1, SQL_ROWID)}");
    assertState("HYC00", connection, "SELECT {fn LENGTH('a', OCTETS)}");
    assertState("42000", () -> connection.prepareStatement("{? = call pi()}"))
        .hasMessageContaining("prepareCall");
    assertState(
        "54001",
        connection,
        "SELECT " + "{fn LOCATE('a', 'a', ".repeat(40) + "1" + ")}".repeat(40));
    Statement verbatim = connection.createStatement();
    verbatim.setEscapeProcessing(false);
    assertState("42601", () -> verbatim.execute("SELECT {d '2026-01-01'}"));
  }

  @OnEveryCatalog(only = SQLITE)
  void aCallGivesRows() throws SQLException {
    Sql.execute(connection, "CREATE TEMP MACRO above(n) AS TABLE SELECT name FROM t WHERE id > n");
    CallableStatement call = connection.prepareCall("{call above(?)}");
    call.setInt(1, 1);
    assertThat(call.execute()).isTrue();
    assertThat(call.getResultSet().getStatement()).isSameAs(call);
    assertThat(Sql.read(call.getResultSet(), Sql::text)).containsExactly("axb");
    assertState("07001", () -> call.registerOutParameter(1, Types.INTEGER));
  }

  @OnEveryCatalog(only = SQLITE)
  void aCallReturnsAFunctionsValue() throws SQLException {
    CallableStatement call = connection.prepareCall("{? = call instr(?, {fn LCASE(?)})}");
    ParameterMetaData parameters = call.getParameterMetaData();
    assertThat(parameters.getParameterCount()).isEqualTo(3);
    assertThat(parameters.getParameterMode(1)).isEqualTo(ParameterMetaData.parameterModeOut);
    assertThat(parameters.getParameterType(1)).isEqualTo(Types.BIGINT);
    assertThat(parameters.getParameterType(3)).isEqualTo(Types.VARCHAR);
    call.setString(2, "abc");
    assertState("07001", () -> call.setInt(1, 0));
    assertState("07001", call::execute).hasMessageContaining("registerOutParameter");
    call.registerOutParameter(1, JDBCType.INTEGER);
    assertState("07001", call::execute).hasMessageContaining("Parameter 3");
    assertState("24000", () -> call.getInt(1));
    call.setString(3, "C");
    assertThat(call.execute()).isFalse();
    assertThat(call.getUpdateCount()).isEqualTo(-1);
    assertRows(connection, "FROM t").hasSize(2);
    assertThat(call.getInt(1)).isEqualTo(3);
    call.setNull(3, Types.VARCHAR);
    assertThat(call.executeUpdate()).isZero();
    assertThat(call.getInt(1)).isZero();
    assertThat(call.wasNull()).isTrue();
  }

  @OnEveryCatalog(only = SQLITE)
  void theManualsExamples() throws IOException, SQLException {
    List<MatchResult> examples =
        Pattern.compile("(?m)\\|`([^`]*\\{[^`]*)`\\|`([^`]*)`\\|$")
            .matcher(Files.readString(Path.of("../docs/jdbc.md")))
            .results()
            .toList();
    assertThat(examples).hasSize(6);
    for (MatchResult example : examples) {
      assertRows(connection, example.group(1)).containsExactly(example.group(2));
    }
  }
}
