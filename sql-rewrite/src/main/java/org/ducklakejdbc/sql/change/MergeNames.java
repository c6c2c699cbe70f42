package org.ducklakejdbc.sql.change;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.sql.RowChange;
import org.ducklakejdbc.sql.RowChange.Match;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.scan.VirtualColumn;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * A MERGE's clause for unmatched rows sees one side alone, but runs on the join of both. This ties
 * its bare names to that side. A subquery around the clause would do so too, but the engine
 * evaluates one even for rows that the clause is not for.
 */
final class MergeNames {
  private static final String SOURCE = VirtualColumn.INTERNAL_PREFIX + "source_";
  private static final String SUBQUERY = VirtualColumn.INTERNAL_PREFIX + "subquery";

  private final Table table;
  private final RowChange.Merge merge;
  private final Function<String, List<String>> columnNames;
  private final List<String> sourceLabels;
  private final SortedSet<Integer> usedPositions = new TreeSet<>();
  private @Nullable List<String> sourceColumns;

  MergeNames(Table table, RowChange.Merge merge, Function<String, List<String>> columnNames) {
    this.table = table;
    this.merge = merge;
    this.columnNames = columnNames;
    this.sourceLabels = Query.parse("FROM " + merge.source()).sourceLabels();
  }

  RowChange.When resolve(RowChange.When when) {
    Match match = when.match();
    if (match == Match.MATCHED) {
      return when;
    }
    RowChange.Action action = when.action();
    if (action instanceof RowChange.Assignments given) {
      List<@Nullable String> values = new ArrayList<>();
      given.values().forEach(value -> values.add(resolve(value, match)));
      action = new RowChange.Assignments(given.columns(), values);
    } else if (action instanceof RowChange.Fail fail) {
      action = new RowChange.Fail(resolve(fail.message(), match));
    }
    return new RowChange.When(match, resolve(when.condition(), match), action);
  }

  /** The select items that the resolved clauses refer to, each followed by a comma. */
  String sourceItems() {
    return usedPositions.stream()
        .map(position -> "#" + position + " AS " + SOURCE + position + ", ")
        .collect(joining());
  }

  private @Nullable String resolve(@Nullable String expression, Match match) {
    if (expression == null) {
      return null;
    }
    Tokens tokens = new Tokens(expression);
    StringBuilder sql = new StringBuilder();
    int copied = 0;
    for (Range place : BareNames.in(tokens)) {
      Range whole =
          place.length() > 1 && tokens.is(place.from() - 1, "array")
              ? place.startingAt(place.from() - 1)
              : place;
      sql.append(expression, copied, tokens.start(whole.from()))
          .append(
              place.length() == 1
                  ? column(tokens, place.from(), match)
                  : subquery(tokens, whole, match));
      copied = tokens.end(whole.to() - 1);
    }
    return sql.append(expression, copied, expression.length()).toString();
  }

  private String column(Tokens tokens, int index, Match match) {
    String name = Names.fold(tokens.value(index));
    boolean startsPath = tokens.is(index + 1, ".");
    if (startsPath
        && (Names.same(name, merge.subject().label())
            || sourceLabels.stream().anyMatch(label -> Names.same(name, label)))) {
      return tokens.text(index);
    }
    boolean inSource = !startsPath && sourceColumns().contains(name);
    if (!startsPath && inSource != inTarget(name) && inSource != (match == Match.NOT_MATCHED)) {
      throw Kind.NO_SUCH_COLUMN.error(
          "WHEN "
              + match.name().replace('_', ' ')
              + " sees only the columns of the "
              + (inSource ? "target" : "source")
              + ", which has no column "
              + Quote.name(tokens.value(index)));
    }
    return needsSide(name, match) ? "(" + reference(name, match) + ")" : tokens.text(index);
  }

  /**
   * Only the engine knows which names a subquery's own tables take, so ours go in a scope around
   * it.
   */
  private String subquery(Tokens tokens, Range range, Match match) {
    String scope =
        BareNames.names(tokens, range).stream()
            .filter(name -> needsSide(name, match))
            .map(name -> reference(name, match) + " AS " + Quote.name(name))
            .collect(joining(", "));
    String sql = tokens.text(range);
    if (scope.isEmpty()) {
      return sql;
    }
    return tokens.is(range.from(), "array")
        ? "(SELECT %s FROM (SELECT %s))".formatted(sql, scope)
        : "(SELECT %s.* FROM (SELECT %s), %s AS %s)".formatted(SUBQUERY, scope, sql, SUBQUERY);
  }

  /**
   * In a source that is a join, a position may not be the column's, so the engine is left to ask
   * for a table's name.
   */
  private boolean needsSide(String name, Match match) {
    return inTarget(name)
        && (match == Match.NOT_MATCHED_BY_SOURCE || sourceLabels.size() == 1)
        && sourceColumns().contains(name);
  }

  private String reference(String name, Match match) {
    if (match == Match.NOT_MATCHED_BY_SOURCE) {
      return Quote.path(List.of(merge.subject().label(), name));
    }
    // The source need not have a name.
    int position = sourceColumns().indexOf(name) + 1;
    usedPositions.add(position);
    return SOURCE + position;
  }

  private boolean inTarget(String name) {
    return Column.named(table.columns(), name).isPresent();
  }

  private List<String> sourceColumns() {
    if (sourceColumns == null) {
      sourceColumns =
          columnNames.apply(merge.subject().with() + " FROM " + merge.source()).stream()
              .map(Names::fold)
              .toList();
    }
    return sourceColumns;
  }
}
