package org.ducklakejdbc.sql;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes a table's rows. Among values, null stands for DEFAULT. */
public sealed interface RowChange extends Write {
  Subject subject();

  /**
   * What all such statements have.
   *
   * @param with the WITH clause before the statement, or nothing
   * @param returning the items of its RETURNING clause, if it has one
   */
  record Subject(String with, List<String> table, @Nullable String alias, List<String> returning) {
    public static Subject of(List<String> table) {
      return new Subject("", table, null, List.of());
    }

    /** The name by which the statement refers to the table. */
    public String label() {
      return requireNonNullElse(alias, table.get(table.size() - 1));
    }
  }

  /** INSERT; the columns are empty if it names none. */
  record Insert(Subject subject, List<String> columns, boolean byName, Rows rows)
      implements RowChange {}

  /** What an INSERT inserts. */
  sealed interface Rows {
    /** A VALUES list. One empty row is DEFAULT VALUES. */
    record Values(List<List<@Nullable String>> rows) implements Rows {}

    /** Any other query. */
    record Select(String query) implements Rows {}
  }

  /** COPY FROM, with its file and options as written. */
  record CopyFrom(Subject subject, List<String> columns, String source) implements RowChange {}

  /** UPDATE. */
  record Update(
      Subject subject, Assignments assignments, @Nullable String from, @Nullable String where)
      implements RowChange {}

  /** DELETE or TRUNCATE. */
  record Delete(Subject subject, @Nullable String using, @Nullable String where)
      implements RowChange {}

  /** MERGE; the join is its ON or USING clause. */
  record Merge(Subject subject, String source, String join, List<When> clauses)
      implements RowChange {}

  /** One clause of a MERGE. */
  record When(Match match, @Nullable String condition, Action action) {}

  /** The rows that a clause of a MERGE is for. */
  enum Match {
    MATCHED,
    NOT_MATCHED,
    NOT_MATCHED_BY_SOURCE
  }

  /**
   * What a MERGE does with a row. Values make an insert of one that is not matched, else an update.
   */
  sealed interface Action {}

  /** Values for some columns or, if none is named, for all. No values at all are the defaults. */
  record Assignments(List<String> columns, List<@Nullable String> values) implements Action {}

  /** The source's row, by name or by position. */
  record SourceRow(boolean byName) implements Action {}

  /** DELETE. */
  record Remove() implements Action {}

  /** DO NOTHING. */
  record Skip() implements Action {}

  /** ERROR, with an expression for its message. */
  record Fail(@Nullable String message) implements Action {}
}
