package org.ducklakejdbc.metadata.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructTextTest {
  @Test
  void readsTheLiteralsOfTheReference() {
    assertThat(
            StructText.read(
                "{'a': 'it''s', 'p': 'c:\\d', 'd': CAST('2020-01-01' AS DATE), 'z': CONCAT('a', chr(0), ''),"
                    + " 'in': {'n': NULL, 'b': CAST('\\x00' AS BLOB)}, 'l': ['x\\'y', ']'], 'm': {'k, 1'=2}, 'e': ''}"))
        .isEqualTo(
            "{'a': 'it\\'s', 'p': 'c:\\\\d', 'd': '2020-01-01', 'z': 'a\0',"
                + " 'in': {'n': NULL, 'b': '\\\\x00'}, 'l': ['x\\'y', ']'], 'm': {'k, 1'=2}, 'e': ''}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a': 'it\\'s'}",
        "{'a': 'c:\\\\d, e'}",
        "{'a': 'CAST(\\'1\\' AS INT)'}",
        "{'a': '\\'\\''}",
        "{'a': 1}"
      })
  void whatWeWriteReadsBackTheSame(String castable) {
    assertThat(StructText.read(StructText.write(castable)).replace("{ ", "{")).isEqualTo(castable);
  }
}
