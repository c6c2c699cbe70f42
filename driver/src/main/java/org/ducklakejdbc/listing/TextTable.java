package org.ducklakejdbc.listing;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.sql.scan.ScanInputs;
import org.jspecify.annotations.Nullable;

/** Rows made in Java, as a query with named and typed columns. */
public final class TextTable {
  private final List<String> items = new ArrayList<>();
  private final List<List<@Nullable String>> rows = new ArrayList<>();

  /**
   * Each column is a name, which may be quoted, then a blank and a type; VARCHAR if there is none.
   */
  public TextTable(String... columns) {
    for (String column : columns) {
      String[] parts = column.split(" ", 2);
      addColumn(parts[0], parts.length == 1 ? "VARCHAR" : parts[1]);
    }
  }

  public void addColumn(String name, String type) {
    items.add("CAST(c" + items.size() + " AS " + type + ") AS " + Quote.name(name));
  }

  public void add(@Nullable Object... values) {
    rows.add(
        Arrays.stream(values)
            .map(
                value -> value == null ? null : value instanceof String text ? text : nested(value))
            .toList());
  }

  private static String nested(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> nested(entry.getKey()) + "=" + nested(entry.getValue()))
          .collect(joining(",", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(TextTable::nested).collect(joining(",", "[", "]"));
    }
    return value == null || value instanceof String
        ? Quote.nestedText((String) value)
        : value.toString();
  }

  public String sql(ScanInputs inputs) {
    return "SELECT " + String.join(", ", items) + " FROM " + inputs.rows(items.size(), rows);
  }
}
