package org.ducklakejdbc.write;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.query.QueryRunner;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.sql.Write;
import org.ducklakejdbc.sql.query.Query;
import org.jspecify.annotations.Nullable;

/** Builds the query that gives an INSERT's rows with all of the table's columns, in their types. */
final class InsertQuery {
  private InsertQuery() {}

  static Query of(Write.Insert insert, Table table, QueryRunner runner) {
    if (insert.byName()
        && (!insert.columns().isEmpty() || insert.rows() instanceof Write.Rows.Values)) {
      throw Kind.INVALID_STATEMENT.error("INSERT BY NAME takes a query, and no list of columns");
    }
    List<Column> targets =
        insert.columns().isEmpty() ? table.columns() : named(table, insert.columns());
    if (insert.rows() instanceof Write.Rows.Select select) {
      List<ResultColumn> given =
          runner.columnsOf(Query.parse(insert.with() + " FROM (" + select.query() + ")"));
      if (insert.byName()) {
        targets = named(table, given.stream().map(ResultColumn::name).toList());
      }
      checkWidth(table, targets, given.size());
      return select(insert.with(), select.query(), table, targets);
    }
    List<List<@Nullable String>> rows = ((Write.Rows.Values) insert.rows()).rows();
    StringJoiner values = new StringJoiner(", ", "VALUES ", "");
    for (List<@Nullable String> row : rows) {
      checkWidth(table, targets, row.isEmpty() ? targets.size() : row.size());
      // Each value is cast by itself, or those of one column would first be cast to a common type.
      StringJoiner cells = new StringJoiner(", ", "(", ")");
      for (int i = 0; i < targets.size(); i++) {
        cells.add(cast(row.isEmpty() ? null : row.get(i), targets.get(i)));
      }
      values.add(cells.toString());
    }
    return select(insert.with(), values.toString(), table, targets);
  }

  /** For a query that gives all columns in order. */
  static Query of(String query, Table table) {
    return select("", query, table, table.columns());
  }

  private static Query select(String with, String source, Table table, List<Column> targets) {
    Map<Long, String> given = new LinkedHashMap<>();
    targets.forEach(column -> given.put(column.id(), "c" + column.id()));
    String items =
        table.columns().stream()
            .map(
                column -> cast(given.get(column.id()), column) + " AS " + Quote.name(column.name()))
            .collect(joining(", "));
    return Query.parse(
        with
            + " SELECT "
            + items
            + " FROM ("
            + source
            + ") AS given("
            + String.join(", ", given.values())
            + ")");
  }

  /** The value, or without one the column's default, as the column's type. */
  private static String cast(@Nullable String value, Column column) {
    String sql =
        value != null
            ? value
            : column.defaultValue() != null ? column.defaultValue().sql() : "NULL";
    return "CAST(" + sql + " AS " + column.sqlType() + ")";
  }

  private static List<Column> named(Table table, List<String> names) {
    Set<Column> columns = new LinkedHashSet<>();
    for (String name : names) {
      if (!columns.add(table.column(name))) {
        throw Kind.INVALID_STATEMENT.error("The column \"" + name + "\" is named twice");
      }
    }
    return List.copyOf(columns);
  }

  private static void checkWidth(Table table, List<Column> targets, int given) {
    if (given != targets.size()) {
      throw Kind.INVALID_STATEMENT.error(
          "INSERT INTO "
              + table.name()
              + " is for "
              + targets.size()
              + " columns, but "
              + given
              + " values were supplied");
    }
  }
}
