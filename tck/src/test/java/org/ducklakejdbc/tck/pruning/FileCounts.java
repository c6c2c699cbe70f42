package org.ducklakejdbc.tck.pruning;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What EXPLAIN says of one table reference. */
record FileCounts(String table, int read, int skipped) {
  private static final String KEY = "lake_files|";
  private static final Pattern VALUE = Pattern.compile("(.+): (\\d+) files? read, (\\d+) skipped");

  static List<FileCounts> explain(Connection connection, Fragment query) throws SQLException {
    return Fragment.of("EXPLAIN %s", query).sortedRows(connection).stream()
        .filter(row -> row.startsWith(KEY))
        .map(row -> parse(row.substring(KEY.length())))
        .toList();
  }

  private static FileCounts parse(String value) {
    Matcher parts = VALUE.matcher(value);
    assertThat(parts.matches()).as(value).isTrue();
    return new FileCounts(
        parts.group(1), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
  }
}
