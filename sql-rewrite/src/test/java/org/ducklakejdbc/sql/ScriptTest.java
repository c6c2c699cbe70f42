package org.ducklakejdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.sql.query.ViewText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
    String sql = "\uFEFFSELECT ';', \";\", $a$;$a$, E'\\';' /* ; /* ; */ ; */ -- ;\r\n;; FROM t";
    assertThat(Script.parse(sql))
        .extracting(Command::text)
        .containsExactly("SELECT ';', \";\", $a$;$a$, E'\\';'", "FROM t");
    assertThat(Script.parse(" -- nothing\n;")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT ?, '?', ?|2",
        "SELECT $2, $1, $2|2",
        "SELECT $a, $b, $A|2",
        "SELECT a$1, 1=?|1",
        "SELECT $\u0663a, $\u0663|2",
        "PREPARE p AS SELECT $1|0"
      })
  void countsParameters(String sql, int count) {
    assertThat(Script.parse(sql).get(0).parameterCount()).isEqualTo(count);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a",
        "SELECT (1",
        "SELECT 1)",
        "SELECT [1)",
        "SELECT 1 /* a",
        "SELECT \0",
        "SELECT $0",
        "USE",
        "FROM t AT (NOW => 1)"
      })
  void reportsBrokenText(String sql) {
    assertThatThrownBy(() -> Script.parse(sql))
        .isInstanceOfSatisfying(
            LakeException.class, e -> assertThat(e.kind()).isEqualTo(LakeException.Kind.SYNTAX));
  }

  @Test
  void replacesTheCatalogPlaceholderOutsideQuotesOnly() {
    assertThat(
            ViewText.withCatalog(
                "SELECT '{DUCKLAKE_CATALOG}.x' FROM {DUCKLAKE_CATALOG}.main.t", "lake"))
        .isEqualTo("SELECT '{DUCKLAKE_CATALOG}.x' FROM lake.main.t");
  }
}
