package org.ducklakejdbc.write;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.query.Hooks;
import org.ducklakejdbc.query.QueryRunner;
import org.ducklakejdbc.sql.RowChange;
import org.ducklakejdbc.sql.change.ChangeQuery;
import org.ducklakejdbc.sql.change.ChangeSql;
import org.ducklakejdbc.sql.query.Bindings;
import org.ducklakejdbc.sql.query.Query;
import org.jspecify.annotations.Nullable;

/** One query for all rows of a batch of a prepared INSERT, over its parameters as lent text. */
record BatchInsert(Writing writing, ChangeQuery query) {
  private static final Pattern BARE = Pattern.compile("\\s*\\$(\\d+)\\s*");

  /** Nothing if the statement or its values need it to run once for each row. */
  static Optional<BatchInsert> of(
      Writing writing,
      Table table,
      RowChange.Insert insert,
      List<List<@Nullable Object>> parameters) {
    if (!(insert.rows() instanceof RowChange.Rows.Values values)
        || values.rows().size() != 1
        || insert.byName()
        || values.rows().get(0).isEmpty()) {
      return Optional.empty();
    }
    ChangeSql sql = writing.sql(table, insert.subject());
    // A row that reads a table may depend on the rows before it.
    if (!sql.of(insert, true).isCheap()) {
      return Optional.empty();
    }
    LentParameters lent = new LentParameters(parameters);
    List<@Nullable String> cells = new ArrayList<>();
    boolean computes = false;
    for (String cell : values.rows().get(0)) {
      Column target =
          insert.columns().isEmpty()
              ? table.columns().get(cells.size())
              : table.column(insert.columns().get(cells.size()));
      Matcher bare = BARE.matcher(requireNonNullElse(cell, ""));
      computes |= cell != null && !bare.matches() && cell.contains("$");
      cells.add(
          cell == null
              ? null
              : bare.matches()
                  ? lent.sql(Integer.parseInt(bare.group(1)), target)
                  : Bindings.replace(cell, number -> lent.sql(number, null)));
    }
    ChangeQuery rows =
        sql.inserting(Hooks.GIVEN + " AS " + LentParameters.ALIAS, insert.columns(), cells);
    QueryRunner runner =
        new QueryRunner(writing.runner().workspace(), List.of())
            .with(hooks -> hooks.giving(lent::query));
    if (!lent.isExact() || (computes && !binds(runner, rows))) {
      return Optional.empty();
    }
    return Optional.of(
        new BatchInsert(
            writing.with(runner),
            new ChangeQuery(
                table,
                rows.sql(),
                true,
                true,
                false,
                parameters.size() <= writing.heldRows(table))));
  }

  /** A parameter takes the type that its place calls for, and a column does not. */
  private static boolean binds(QueryRunner runner, ChangeQuery rows) {
    try {
      return !runner.describe(Query.parse(rows.sql())).columns().isEmpty();
    } catch (LakeException failure) {
      if (failure.kind() == Kind.CANCELLED) {
        throw failure;
      }
      return false;
    }
  }
}
