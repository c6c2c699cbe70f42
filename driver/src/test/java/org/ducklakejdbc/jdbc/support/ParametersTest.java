package org.ducklakejdbc.jdbc.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.engine.EngineFixture;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.junit.jupiter.api.Test;

class ParametersTest extends EngineFixture {
  private String bound(Object value) {
    return text("SELECT typeof($1) || ' ' || $1::VARCHAR", Parameters.of(value));
  }

  @Test
  void collectionsTakeTheTypeOfTheirParts() {
    assertThat(bound(new int[] {1, 2})).isEqualTo("INTEGER[] [1, 2]");
    assertThat(bound(Arrays.asList(1, null, 1L << 40)))
        .isEqualTo("BIGINT[] [1, NULL, 1099511627776]");
    assertThat(bound(List.of(new BigDecimal("10"), new BigDecimal("0.125"))))
        .isEqualTo("DECIMAL(5,3)[] [10.000, 0.125]");
    assertThat(bound(List.of(1, "a"))).isEqualTo("VARIANT[] [1, a]");
    assertThat(bound(List.of())).endsWith("[] []");
    assertThat(bound(Map.of())).endsWith(" {}");
    assertThat(bound(Map.of("a", List.of(Duration.ofMinutes(1)))))
        .isEqualTo("MAP(VARCHAR, INTERVAL[]) {a=['00:01:00']}");
  }

  @Test
  void arraysAndStructsTakeTheTypeThatIsNamed() {
    assertThat(bound(array("bigint", new Integer[][] {{1}, null, {}})))
        .isEqualTo("BIGINT[][] [[1], NULL, []]");
    assertThat(bound(array("numeric", new Object[] {new BigDecimal("0.12345")})))
        .endsWith("12345]");
    assertThat(bound(array("timestamp", new Object[] {Timestamp.valueOf("2026-01-01 09:00:00")})))
        .isEqualTo("TIMESTAMP[] ['2026-01-01 09:00:00']");
    String type = "STRUCT(a INTEGER, b VARCHAR)";
    Object struct = struct(type, new Object[] {1, "x"});
    assertThat(bound(array(type, new Object[] {struct, Map.of("b", "y")})))
        .isEqualTo(type + "[] [{'a': 1, 'b': x}, {'a': NULL, 'b': y}]");
    assertThat(failure(() -> struct(type, new Object[] {1})).kind()).isEqualTo(Kind.CANNOT_CONVERT);
  }

  @Test
  void aTargetTypeConvertsTheValue() {
    assertThat(Parameters.of("12", Types.SMALLINT, -1)).isEqualTo((short) 12);
    assertThat(Parameters.of(1.005, Types.DECIMAL, 2)).isEqualTo(new BigDecimal("1.01"));
    assertThat(Parameters.of("2026-01-02", Types.DATE, -1)).isEqualTo(LocalDate.of(2026, 1, 2));
    assertThat(Parameters.of(Timestamp.valueOf("2026-01-01 09:00:00"), Types.VARCHAR, -1))
        .isEqualTo("2026-01-01 09:00:00");
    assertThat(failure(() -> Parameters.of(300, Types.TINYINT, -1)).kind())
        .isEqualTo(Kind.OUT_OF_RANGE);
    assertThat(failure(() -> Parameters.of(new Object()))).hasMessageContaining("java.lang.Object");
  }

  @Test
  void streamsAndLargeObjectsAreReadAtOnce() throws SQLException, IOException {
    assertThat(Parameters.text(new StringReader("abc"), 2)).isEqualTo("ab");
    assertThat(failure(() -> Parameters.bytes(new ByteArrayInputStream(new byte[1]), 2)).kind())
        .isEqualTo(Kind.INVALID_ARGUMENT);
    Blob blob = Parameters.createBlob();
    blob.setBinaryStream(1).write(new byte[] {1, 2, 3});
    blob.setBytes(3, new byte[] {4, 5});
    assertThat(blob.position(new byte[] {4, 5}, 1)).isEqualTo(3);
    assertThat(bound(blob)).isEqualTo("BLOB \\x01\\x02\\x04\\x05");
    Clob clob = Parameters.createClob();
    clob.setCharacterStream(1).write("hello");
    clob.setString(2, "u");
    clob.truncate(4);
    assertThat(Parameters.of(clob)).isEqualTo("hull");
  }

  private static Object array(String type, Object[] elements) {
    return Parameters.array(type, elements, rows -> fail("No rows are asked for"));
  }

  private static Object struct(String type, Object[] attributes) {
    return Parameters.struct(type, attributes, rows -> fail("No rows are asked for"));
  }
}
