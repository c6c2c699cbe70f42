package org.ducklakejdbc.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ducklakejdbc.result.SqlType.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int | INTEGER | INTEGER
          varchar(10) | VARCHAR | VARCHAR
          VARCHAR COLLATE nocase | VARCHAR | VARCHAR
          numeric(10, 2) | DECIMAL(10,2) | DECIMAL
          timestamptz[3][] | TIMESTAMP WITH TIME ZONE[3][] | LIST
          timestamp(6) with time zone | TIMESTAMP WITH TIME ZONE | TIMESTAMP WITH TIME ZONE
          map(text,json) | MAP(VARCHAR, JSON) | MAP
          "NULL" | "NULL" | NULL
          ENUM('a)', 'it''s') | ENUM('a)', 'it''s') | ENUM
          """)
  void namesAreThoseThatDuckDbPrints(String given, String name, String base) {
    assertThat(SqlType.parse(given).name()).isEqualTo(name);
    assertThat(SqlType.parse(given).base()).isEqualTo(base);
  }

  @Test
  void fieldsAreUnquoted() {
    assertThat(SqlType.parse("STRUCT(\"a \"\"b\"\",\" DECIMAL(4,1), é DATE[])").children())
        .containsExactly(
            new Field("a \"b\",", SqlType.decimal(4, 1)),
            new Field("é", SqlType.list(SqlType.of(BaseType.DATE))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "INT[", "MAP(INT)", "STRUCT(a)", "ENUM('a", "INT; DROP TABLE t"})
  void malformedNamesAreRefused(String name) {
    assertThatThrownBy(() -> SqlType.parse(name)).hasMessage("Not the name of a type: " + name);
  }
}
