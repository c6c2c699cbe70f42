package org.ducklakejdbc.sql.scan;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.NameMapping;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.NestedSql;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.scan.FileLayout.Field;
import org.jspecify.annotations.Nullable;

/** Turns values as they were stored into values of a table's columns as they are now. */
final class Projection {
  private Projection() {}

  /** The stored fields of one level, found by field id or, given a mapping, by name. */
  record Level(
      List<Field> fields,
      Map<Long, Integer> positions,
      Map<Long, NameMapping.Field> mapped,
      boolean byName) {
    static Level of(List<Field> fields, @Nullable List<NameMapping.Field> mapping) {
      Map<Long, Integer> positions = new HashMap<>();
      Map<Long, NameMapping.Field> mapped = new HashMap<>();
      Map<String, Integer> byName = new HashMap<>();
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        if (mapping != null) {
          byName.putIfAbsent(Names.fold(field.name()), i);
        } else if (field.id() != null) {
          positions.putIfAbsent(field.id(), i);
        }
      }
      for (NameMapping.Field name : requireNonNullElse(mapping, List.<NameMapping.Field>of())) {
        mapped.put(name.columnId(), name);
        Integer position = byName.get(Names.fold(name.sourceName()));
        if (position != null && !name.isPartition()) {
          positions.put(name.columnId(), position);
        }
      }
      return new Level(fields, positions, mapped, mapping != null);
    }

    int positionOf(long columnId) {
      return positions.getOrDefault(columnId, -1);
    }

    /** The level below a column. An element, a key and a value are known by their places. */
    private Level below(Column column, Field field) {
      NameMapping.Field name = mapped.get(column.id());
      Level level =
          of(field.children(), !byName ? null : name == null ? List.of() : name.children());
      if (column.kind() != TypeKind.STRUCT) {
        for (int i = 0; i < Math.min(column.children().size(), field.children().size()); i++) {
          level.positions.put(column.children().get(i).id(), i);
        }
      }
      return level;
    }
  }

  /** The value of a column, given the SQL for the stored field at each position. */
  static String value(Column column, Level level, IntFunction<String> stored) {
    int position = level.positionOf(column.id());
    if (position < 0) {
      return cast(Quote.text(column.initialDefault()), column);
    }
    Field field = level.fields.get(position);
    if (field.type() != null && field.type().kind() == TypeKind.NULL) {
      return cast("NULL", column);
    }
    String source = stored.apply(position);
    if (matches(column, field, level, true)) {
      return source;
    }
    if (matches(column, field, level, false)) {
      return cast(source, column);
    }
    if (field.children().isEmpty()) {
      // Only a column of the null type can become a nested one.
      return cast("NULL", column);
    }
    Level below = level.below(column, field);
    String rebuilt =
        NestedSql.rebuild(
            source,
            column,
            (parent, child) ->
                value(
                    child,
                    below,
                    index ->
                        column.kind() == TypeKind.LIST
                            ? parent
                            : NestedSql.field(parent, field.children().get(index).name())));
    return cast(rebuilt, column);
  }

  /** Whether the field has the column's shape and names and, if asked, its types too. */
  private static boolean matches(Column column, Field field, Level level, boolean withTypes) {
    if (!column.kind().isNested()) {
      return !withTypes || column.type().equals(field.type());
    }
    if (!column.type().equals(field.type())
        || column.children().size() != field.children().size()) {
      return false;
    }
    Level below = level.below(column, field);
    for (int i = 0; i < column.children().size(); i++) {
      Column child = column.children().get(i);
      Field stored = field.children().get(i);
      boolean sameName = column.kind() != TypeKind.STRUCT || child.name().equals(stored.name());
      // The engine fails on some comparisons with a JSON field that it reads from a struct by
      // itself.
      boolean jsonField = column.kind() == TypeKind.STRUCT && child.kind() == TypeKind.JSON;
      if (jsonField
          || below.positionOf(child.id()) != i
          || !sameName
          || !matches(child, stored, below, withTypes)) {
        return false;
      }
    }
    return true;
  }

  static String cast(String value, Column column) {
    return "CAST(" + value + " AS " + column.sqlType() + ")";
  }
}
