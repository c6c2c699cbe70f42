package org.ducklakejdbc.metadata.change;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.LakeOptions;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.prune.Filter;
import org.jspecify.annotations.Nullable;

/** One step of a transaction. */
public sealed interface Change {
  /** Creates an object or, if its id is known, alters it. */
  record Define(LakeObject object) implements Change {}

  /** Drops an object. */
  record Drop(LakeObject object) implements Change {}

  /**
   * Sets or, without a value, removes an option of a schema, a table or, without a scope, the lake.
   */
  record SetOption(String key, @Nullable String value, @Nullable LakeObject scope)
      implements Change {
    LakeOptions.Entry entry() {
      return new LakeOptions.Entry(
          key,
          requireNonNullElse(value, ""),
          LakeOptions.scopeOf(scope),
          scope == null ? null : scope.id());
    }
  }

  /** Says what the commit is about. */
  record Describe(CommitNote note) implements Change {}

  /** A step that concerns the rows of one table. */
  sealed interface OfRows extends Change {
    long tableId();
  }

  /** Adds files, with new rows or with the later forms of updated ones. */
  record Append(long tableId, List<NewFile> files, boolean updates) implements OfRows {}

  /** Adds rows for the catalog to hold. Those without a lasting id are new. */
  record Inline(long tableId, List<Column> columns, List<InlinedRows.Row> rows) implements OfRows {}

  /** Deletes live rows. */
  record Delete(long tableId, RowSet rows) implements OfRows {}

  /** Notes which of a table's rows a statement that changes it has looked at. */
  record Read(long tableId, Filter filter) implements OfRows {}
}
