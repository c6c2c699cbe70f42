package org.ducklakejdbc.metadata.catalog;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL for the catalog, with the values of its parameters. */
record Request(String sql, List<@Nullable Object> arguments) {
  static final Request NONE = new Request("", List.of());

  /**
   * Enough for a number, a time or a UUID as text, or for the quotes and prefix of another value.
   */
  private static final int SMALL_VALUE = 48;

  /** Several statements as one call. */
  static Request join(List<Request> statements) {
    List<@Nullable Object> arguments = new ArrayList<>();
    statements.forEach(statement -> arguments.addAll(statement.arguments));
    return new Request(statements.stream().map(Request::sql).collect(joining(";")), arguments);
  }

  /** No fewer bytes than it takes with its values written into it. */
  long size() {
    return sizeOf(List.of(sql)) + sizeOf(arguments);
  }

  static long sizeOf(List<? extends @Nullable Object> values) {
    long size = (long) SMALL_VALUE * values.size();
    for (Object value : values) {
      if (value instanceof String text) {
        size +=
            text.chars()
                .mapToLong(letter -> letter >= 0x800 ? 3 : letter >= 0x80 || letter == '\'' ? 2 : 1)
                .sum();
      } else if (value instanceof byte[] bytes) {
        size +=
            bytes.length + IntStream.range(0, bytes.length).filter(i -> bytes[i] == '\'').count();
      }
    }
    return size;
  }
}
