package org.ducklakejdbc.sql.change;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.sql.RowChange;
import org.ducklakejdbc.sql.RowChange.Match;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.scan.VirtualColumn;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@link ChangeQuery} of a statement. The user's fragments stay as they were written,
 * except for what {@link MergeNames} does.
 */
public final class ChangeSql {
  private static final String ROW = VirtualColumn.INTERNAL_PREFIX + "row";
  private static final String IN_SOURCE = VirtualColumn.INTERNAL_PREFIX + "in_source";
  private static final String NO_PLACE = "CAST(NULL AS BIGINT)";

  private final Table table;
  private final RowChange.Subject subject;
  private final String target;
  private final Function<String, List<String>> columnNames;

  /**
   * For one statement.
   *
   * @param path the table's whole name, which no common table expression can hide
   * @param columnNames gives the names of a query's columns
   */
  public ChangeSql(
      Table table,
      List<String> path,
      RowChange.Subject subject,
      Function<String, List<String>> columnNames) {
    this.table = table;
    this.subject = subject;
    this.target =
        Quote.path(path) + (subject.alias() == null ? "" : " AS " + Quote.name(subject.alias()));
    this.columnNames = columnNames;
  }

  /** {@code returnsValues} says whether anyone wants the values of deleted rows. */
  public ChangeQuery of(RowChange change, boolean returnsValues) {
    if (change instanceof RowChange.Insert insert) {
      return insert(insert);
    } else if (change instanceof RowChange.Update update) {
      List<String> row = row(ChangeQuery.UPDATE, updated(update.assignments()));
      return finish(select(row, update.from(), update.where(), true), "", ChangeQuery.UPDATE, true);
    } else if (change instanceof RowChange.Delete delete) {
      List<String> row = row(ChangeQuery.DELETE, returnsValues ? oldValues() : List.of());
      return finish(
          select(row, delete.using(), delete.where(), returnsValues),
          "",
          ChangeQuery.DELETE,
          returnsValues);
    }
    return merge((RowChange.Merge) change);
  }

  private ChangeQuery insert(RowChange.Insert insert) {
    if (insert.byName()
        && (!insert.columns().isEmpty() || insert.rows() instanceof RowChange.Rows.Values)) {
      throw Kind.INVALID_STATEMENT.error("INSERT BY NAME takes a query, and no list of columns");
    }
    List<Column> targets = NewValues.targets(table, insert.columns());
    if (insert.rows() instanceof RowChange.Rows.Select select) {
      List<String> names = columnNames.apply(subject.with() + " FROM (" + select.query() + ")");
      return inserting(
          insert.byName() ? NewValues.targets(table, names) : targets,
          positions(names.size()),
          "(" + select.query() + ")");
    }
    List<List<@Nullable String>> rows = ((RowChange.Rows.Values) insert.rows()).rows();
    if (rows.size() == 1) {
      return inserting(targets, rows.get(0), null);
    }
    // Each value is cast by itself, or those of one column would first be cast to a common type.
    String values =
        rows.stream()
            .map(row -> "(" + String.join(", ", NewValues.inserted(table, targets, row)) + ")")
            .collect(joining(", ", "(VALUES ", ")"));
    return inserting(table.columns(), positions(table.columns().size()), values);
  }

  /** An insert of one row for each row of a source, into the named columns or else all. */
  public ChangeQuery inserting(String source, List<String> columns, List<@Nullable String> values) {
    return inserting(NewValues.targets(table, columns), values, source);
  }

  private ChangeQuery inserting(
      List<Column> targets, List<@Nullable String> values, @Nullable String source) {
    List<String> row = row(ChangeQuery.INSERT, NewValues.inserted(table, targets, values));
    return finish(
        "SELECT " + items(row) + (source == null ? "" : " FROM " + source),
        "",
        ChangeQuery.INSERT,
        true);
  }

  /** References to the first columns of a FROM clause. */
  public static List<@Nullable String> positions(int count) {
    return IntStream.rangeClosed(1, count)
        .<@Nullable String>mapToObj(position -> "#" + position)
        .toList();
  }

  private String select(
      List<String> row, @Nullable String others, @Nullable String where, boolean onceEach) {
    // Of several rows that join to one of the table, any one counts.
    String once =
        " QUALIFY row_number() OVER (PARTITION BY " + row.get(1) + ", " + row.get(2) + ") = 1";
    return "SELECT "
        + items(row)
        + " FROM "
        + target
        + (others == null ? "" : ", " + others)
        + (where == null ? "" : " WHERE " + where)
        + (others != null && onceEach ? once : "");
  }

  /**
   * One CASE gives the whole row, so that each condition and value is evaluated once, and only if
   * it applies.
   */
  private ChangeQuery merge(RowChange.Merge merge) {
    boolean keepsSource =
        merge.clauses().stream().anyMatch(when -> when.match() == Match.NOT_MATCHED);
    boolean keepsTarget =
        merge.clauses().stream().anyMatch(when -> when.match() == Match.NOT_MATCHED_BY_SOURCE);
    String inTarget = own(VirtualColumn.STORED_POSITION.sqlName()) + " IS NOT NULL";
    StringBuilder choice = new StringBuilder("CASE");
    MergeNames names = new MergeNames(table, merge, columnNames);
    for (RowChange.When written : merge.clauses()) {
      RowChange.When when = names.resolve(written);
      String rows =
          switch (when.match()) {
            case MATCHED -> inTarget + (keepsTarget ? " AND " + IN_SOURCE : "");
            case NOT_MATCHED -> "NOT " + inTarget;
            case NOT_MATCHED_BY_SOURCE -> IN_SOURCE + " IS NULL";
          };
      choice
          .append(" WHEN ")
          .append(
              when.condition() == null
                  ? rows
                  : "CASE WHEN " + rows + " THEN " + when.condition() + " END");
      choice.append(" THEN ").append(outcome(merge, when));
    }
    // The last arm gives the result its type, even if no clause changes a row.
    String select =
        "SELECT "
            + names.sourceItems()
            + choice
            + " WHEN false THEN "
            + pack(row(ChangeQuery.DELETE, oldValues()))
            + " END AS "
            + ROW
            + " FROM "
            + merge.source()
            + (keepsTarget ? " CROSS JOIN (SELECT true AS " + IN_SOURCE + ")" : "")
            + (keepsSource ? keepsTarget ? " FULL" : " LEFT" : keepsTarget ? " RIGHT" : "")
            + " JOIN "
            + target
            + " "
            + merge.join();
    return finish(select, ROW + ".", ChangeQuery.UPDATE, true);
  }

  private String outcome(RowChange.Merge merge, RowChange.When when) {
    RowChange.Action action = when.action();
    if (action instanceof RowChange.SourceRow copy) {
      List<String> names = columnNames.apply(subject.with() + " FROM " + merge.source());
      action =
          new RowChange.Assignments(copy.byName() ? names : List.of(), positions(names.size()));
    }
    if (action instanceof RowChange.Assignments given) {
      return pack(
          when.match() == Match.NOT_MATCHED
              ? row(
                  ChangeQuery.INSERT,
                  NewValues.inserted(
                      table, NewValues.targets(table, given.columns()), given.values()))
              : row(ChangeQuery.UPDATE, updated(given)));
    } else if (action instanceof RowChange.Fail fail) {
      String start = ChangeQuery.MERGE_ERROR + "WHEN " + when.match().name().replace('_', ' ');
      return "error(concat_ws(': ', "
          + Quote.text(start)
          + (fail.message() == null ? "" : ", " + fail.message())
          + "))";
    }
    return action instanceof RowChange.Remove ? pack(row(ChangeQuery.DELETE, oldValues())) : "NULL";
  }

  private static String pack(List<String> row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> item(i) + " := " + row.get(i))
        .collect(joining(", ", "struct_pack(", ")"));
  }

  private List<String> updated(RowChange.Assignments given) {
    return NewValues.of(
        table,
        NewValues.targets(table, given.columns()),
        given.values(),
        column -> own(column.name()));
  }

  private List<String> oldValues() {
    return table.columns().stream().map(column -> own(column.name())).toList();
  }

  private String own(String column) {
    return Quote.path(List.of(subject.label(), column));
  }

  private List<String> row(int action, List<String> values) {
    List<String> row = new ArrayList<>(List.of(Integer.toString(action)));
    ChangeQuery.HEADER.stream()
        .skip(1)
        .forEach(column -> row.add(action == ChangeQuery.INSERT ? NO_PLACE : own(column)));
    row.addAll(values);
    return row;
  }

  private static String items(List<String> row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> row.get(i) + " AS " + item(i))
        .collect(joining(", "));
  }

  /** Our own names, which none of the user's fragments can mean. */
  private static String item(int index) {
    return VirtualColumn.INTERNAL_PREFIX + index;
  }

  private ChangeQuery finish(String select, String prefix, int action, boolean hasValues) {
    StringJoiner items = new StringJoiner(", ");
    int index = 0;
    for (String name : ChangeQuery.HEADER) {
      items.add(prefix + item(index++) + " AS " + name);
    }
    for (Column column : hasValues ? table.columns() : List.<Column>of()) {
      String value = prefix + item(index++);
      items.add(
          (action == ChangeQuery.DELETE ? value : NewValues.checked(table, column, value))
              + " AS "
              + Quote.name(column.name()));
    }
    String sql =
        subject.with()
            + " SELECT "
            + items
            + " FROM ("
            + select
            + ")"
            + (prefix.isEmpty() ? "" : " WHERE " + ROW + " IS NOT NULL");
    boolean inserts = action == ChangeQuery.INSERT;
    return new ChangeQuery(
        table,
        sql,
        inserts,
        hasValues,
        action == ChangeQuery.DELETE,
        Query.parse(sql).sourceCount() <= (inserts ? 0 : 1));
  }
}
