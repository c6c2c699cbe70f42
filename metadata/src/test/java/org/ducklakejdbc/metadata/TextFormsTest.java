package org.ducklakejdbc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The small text formats of a catalog. */
class TextFormsTest {
  @Test
  void changeTokensKeepCommasAndQuotesInNames() {
    List<ChangeToken> tokens =
        ChangeToken.parseAll("created_table:\"a,b\".\"c\"\"d\",flushed_inlined:7,teleported:1");
    assertThat(tokens)
        .extracting(ChangeToken::action)
        .containsExactly(
            ChangeToken.Action.CREATED_TABLE,
            ChangeToken.Action.INLINE_FLUSH,
            ChangeToken.Action.UNKNOWN);
    assertThat(Quote.unquoteNames(tokens.get(0).subject())).containsExactly("a,b", "c\"d");
    assertThat(tokens.get(1).text()).isEqualTo("inline_flush:7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"timestamp_us|TIMESTAMP", "decimal(10, 2)|DECIMAL(10,2)", "UINT128|UHUGEINT"})
  void readsTypeNames(String stored, String sql) {
    assertThat(ColumnType.parse(stored).sqlName()).isEqualTo(sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"int256", "decimal(4,9)", "decimal(0,0)", "decimal(39,2)"})
  void refusesAnUnknownTypeByName(String name) {
    assertThatThrownBy(() -> ColumnType.parse(name)).hasMessageContaining(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-02 03:04:05+00",
        "2026-01-02 08:34:05+05:30",
        "2026-01-01T20:04:05.000-07",
        "2026-01-02T03:04:05Z"
      })
  void readsTimesInAnyWritersZone(String text) {
    assertThat(DateTimeText.parse(text).orElseThrow().instant()).isEqualTo("2026-01-02T03:04:05Z");
  }

  @Test
  void readsHiveValuesFromTheNearestFolder() {
    assertThat(HivePaths.value("/k=outer/t/k=a%2Fb+%C3%A9 50%/f.parquet", "k", TypeKind.VARCHAR))
        .isEqualTo("a/b+é 50%");
    assertThat(HivePaths.value("k=/f.parquet", "k", TypeKind.VARCHAR)).isEmpty();
    assertThat(HivePaths.value("k=/f.parquet", "k", TypeKind.INT32)).isNull();
    assertThat(HivePaths.value("k=__HIVE_DEFAULT_PARTITION__/f.parquet", "k", TypeKind.VARCHAR))
        .isNull();
  }

  /** The values are those of the Apache Iceberg specification, whose hash DuckLake shares. */
  @Test
  void hashesBuckets() {
    assertThat(Buckets.hash(34)).isEqualTo(2017239379);
    assertThat(Buckets.hash("iceberg".getBytes(UTF_8))).isEqualTo(1210000089);
  }

  @Test
  void suggestsOnlyNamesThatAreNear() {
    assertThat(Names.suggestion("odrers", List.of("others", "Orders")))
        .isEqualTo(" Did you mean \"Orders\"?");
    assertThat(Names.suggestion("zebra", List.of("orders"))).isEmpty();
  }
}
