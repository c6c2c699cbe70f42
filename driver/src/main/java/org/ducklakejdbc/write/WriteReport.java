package org.ducklakejdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ducklakejdbc.lake.Delivery;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnStatistics;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.metadata.prune.ValueOrder;
import org.ducklakejdbc.result.Rows;
import org.jspecify.annotations.Nullable;

/** What COPY's RETURN_STATS says of one file, in the current row. */
record WriteReport(Rows row) {
  private static final List<String> BOX =
      List.of("xmin", "xmax", "ymin", "ymax", "zmin", "zmax", "mmin", "mmax");

  String path() {
    return requireNonNull(row.text(0));
  }

  long rowCount() {
    return number(1);
  }

  /** The file, which is to have this name in the table's folder. */
  Delivery.Draft draft(String name) {
    return new Delivery.Draft(
        path(), new StoredFile(new StoredPath(name, true), number(2), number(3), null));
  }

  Map<Long, ColumnStatistics> statistics(List<Column> columns) {
    Map<List<String>, Map<?, ?>> byPath = new HashMap<>();
    requireNonNull((Map<?, ?>) row.value(4))
        .forEach(
            (name, values) -> byPath.put(Quote.unquoteNames((String) name), (Map<?, ?>) values));
    Map<Long, ColumnStatistics> statistics = new TreeMap<>();
    collect(columns, List.of(), byPath, statistics);
    return statistics;
  }

  @Nullable String partitionValue(String key) {
    return (String) requireNonNull((Map<?, ?>) row.value(5)).get(key);
  }

  @Nullable Long rowGroupCount() {
    Object count = row.value(6) instanceof Map<?, ?> extra ? extra.get("row_group_count") : null;
    return count == null ? null : Long.valueOf(count.toString());
  }

  private long number(int column) {
    return ((Number) requireNonNull(row.value(column))).longValue();
  }

  private static void collect(
      List<Column> columns,
      List<String> parent,
      Map<List<String>, Map<?, ?>> byPath,
      Map<Long, ColumnStatistics> statistics) {
    for (Column column : columns) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(column.name())).toList();
      Map<?, ?> values = byPath.get(path);
      if (column.kind().isNested()) {
        collect(column.children(), path, byPath, statistics);
      } else if (values != null && column.kind() != TypeKind.VARIANT) {
        statistics.put(column.id(), statistics(column, values));
      }
    }
  }

  private static ColumnStatistics statistics(Column column, Map<?, ?> values) {
    // The engine does not count intervals, and reports zeros.
    boolean counted = column.kind() != TypeKind.INTERVAL;
    Long all = counted ? count(values, "num_values") : null;
    Long nulls = counted ? count(values, "null_count") : null;
    Object nan = values.get("has_nan");
    return new ColumnStatistics(
        count(values, "column_size_bytes"),
        all == null || nulls == null ? null : all - nulls,
        nulls,
        bound(column, values, "min"),
        bound(column, values, "max"),
        "true".equals(values.get("min_is_exact")) && "true".equals(values.get("max_is_exact")),
        nan == null ? null : nan.equals("true"),
        column.kind() == TypeKind.GEOMETRY ? boundingBox(values) : null);
  }

  private static @Nullable Long count(Map<?, ?> values, String key) {
    return values.get(key) instanceof String text ? Long.valueOf(text) : null;
  }

  private static @Nullable String bound(Column column, Map<?, ?> values, String key) {
    if (!(values.get(key) instanceof String text)) {
      return null;
    }
    // Not every catalog can store a NUL.
    return (column.kind().isFloat() ? ValueOrder.isSoundFloat(text) : text.indexOf('\0') < 0)
        ? text
        : null;
  }

  private static String boundingBox(Map<?, ?> values) {
    String box =
        BOX.stream()
            .map(
                side ->
                    "\""
                        + side
                        + "\": "
                        + (values.get("bbox_" + side) instanceof String text && !text.contains("n")
                            ? coordinate(text)
                            : "null"))
            .collect(joining(", "));
    String types =
        Arrays.stream(Objects.toString(values.get("geo_types"), "").split("\\W+"))
            .filter(type -> !type.isEmpty())
            .sorted()
            .map(type -> "\"" + type + "\"")
            .collect(joining(", "));
    return "{\"bbox\": {" + box + "}, \"types\": [" + types + "]}";
  }

  /** With six decimals, as the reference writes it, or more where those would shrink the box. */
  private static String coordinate(String text) {
    BigDecimal number = new BigDecimal(text);
    return number.setScale(Math.max(6, number.scale())).toPlainString();
  }
}
