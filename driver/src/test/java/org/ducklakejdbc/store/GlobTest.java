package org.ducklakejdbc.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "b/*.csv, b/x.csv, true",
    "b/*.csv, b/d/x.csv, false",
    "b/*.csv, b/xxcsv, false",
    "b/**/*.csv, b/x.csv, true",
    "b/**/*.csv, b/d/e/x.csv, true",
    "b/**, b/d/e/x, true",
    "b/?.csv, b/é.csv, true",
    "b?x, b/x, false",
    "b/[a-c1], b/b, true",
    "b/[a-c1], b/1, true",
    "b/[a-c1], b/-, false",
    "b/[!a-c], b/d, true",
    "b/[!a-c], b/a, false",
    "b/[c-a], b/b, false",
    "b/[x*, b/[xy, true",
    "b/k=%2F+(*), b/k=%2F+(1), true"
  })
  void matches(String pattern, String path, boolean expected) {
    assertThat(Glob.compile(pattern).matcher(path).matches()).isEqualTo(expected);
  }
}
