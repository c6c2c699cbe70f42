package org.ducklakejdbc.metadata;

import static java.util.stream.Collectors.joining;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** DuckDB expressions that take a nested value apart and put it together again. */
public final class NestedSql {
  private NestedSql() {}

  /** Computes one child of a nested column. */
  @FunctionalInterface
  public interface ChildValue {
    /**
     * {@code parent} is the struct or map entry that holds the child or, for a list, the element.
     */
    String of(String parent, Column child);
  }

  /** A value shaped like {@code column}, made from {@code source} child by child. */
  public static String rebuild(String source, Column column, ChildValue child) {
    String item = Quote.name("item " + column.id());
    return switch (column.kind()) {
      case LIST -> transform(source, item, child.of(item, column.children().get(0)));
      case MAP ->
          "map_from_entries("
              + transform("map_entries(" + source + ")", item, pack(item, column, child))
              + ")";
      default ->
          "CASE WHEN " + source + " IS NOT NULL THEN " + pack(source, column, child) + " END";
    };
  }

  public static String field(String struct, String name) {
    return "struct_extract(" + struct + ", " + Quote.text(name) + ")";
  }

  private static String transform(String list, String item, String body) {
    return "list_transform(" + list + ", lambda " + item + ": " + body + ")";
  }

  private static String pack(String parent, Column column, ChildValue value) {
    return column.children().stream()
        .map(child -> Quote.name(child.name()) + " := " + value.of(parent, child))
        .collect(joining(", ", "struct_pack(", ")"));
  }

  /** The value with a function applied to each leaf of one kind. */
  public static String mapLeaves(
      String source, Column column, Predicate<TypeKind> kinds, UnaryOperator<String> function) {
    if (!column.contains(kinds)) {
      return source;
    }
    if (!column.kind().isNested()) {
      return function.apply(source);
    }
    return rebuild(
        source,
        column,
        (parent, child) ->
            mapLeaves(
                column.kind() == TypeKind.LIST ? parent : field(parent, child.name()),
                child,
                kinds,
                function));
  }

  /** The value with each variant as its Parquet bytes, because a variant's text loses its types. */
  public static String variantsAsBytes(String source, Column column) {
    return mapLeaves(
        source,
        column,
        TypeKind.VARIANT::equals,
        variant -> {
          String parts =
              "CAST(variant_to_parquet_variant("
                  + variant
                  + ") AS STRUCT(metadata BLOB, value BLOB))";
          return "CASE WHEN "
              + variant
              + " IS NOT NULL THEN "
              + field(parts, "metadata")
              + " || "
              + field(parts, "value")
              + " END";
        });
  }

  /** The value of a column from the text form of {@link InlinedRows.Row}. */
  public static String fromText(String text, Column column) {
    String type =
        column.sqlType(
            Quote::name, leaf -> leaf.kind() == TypeKind.VARIANT ? "BLOB" : leaf.sqlName());
    return mapLeaves(
        "CAST(" + text + " AS " + type + ")",
        column,
        TypeKind.VARIANT::equals,
        bytes -> "variant_bytes_to_variant(" + bytes + ")");
  }
}
