package org.ducklakejdbc.write;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.change.Change;
import org.ducklakejdbc.metadata.change.RowSet;
import org.ducklakejdbc.query.Hooks;
import org.ducklakejdbc.sql.change.ChangeQuery;
import org.ducklakejdbc.sql.change.ChangeSql;
import org.ducklakejdbc.sql.scan.ParquetList;
import org.ducklakejdbc.sql.scan.VirtualColumn;

/** Adds rows to a table: few are held for the catalog, and more go to files. */
record RowStore(Writing writing, Table table) {
  private static final String KEEPS_ID =
      "coalesce(" + ChangeQuery.ROW_ID + " < " + InlinedRows.Row.FIRST_PROVISIONAL_ID + ", false)";

  /**
   * Adds new rows and returns their number. {@code onceRead} runs between reading and adding them.
   */
  long insert(ChangeQuery query, Runnable onceRead) {
    int limit = writing.heldRows(table);
    Optional<FewRows> few =
        query.isCheap()
            ? FewRows.read(writing, table, inOrder(query.sql()), limit)
            : Optional.empty();
    if (few.isEmpty()) {
      DataFileWriter.Drafts written = new DataFileWriter(writing, table).draft(query.sql(), false);
      boolean kept = false;
      try {
        // Only now is it known how many rows there are, and a small file is quick to read back.
        few =
            query.isCheap() || written.rowCount() == 0 || written.rowCount() > limit
                ? few
                : readBack(written, limit);
        if (few.isEmpty()) {
          onceRead.run();
          add(written.deliver(), false);
          kept = true;
          return written.rowCount();
        }
      } finally {
        if (!kept) {
          written.discard();
        }
      }
    }
    onceRead.run();
    hold(few.get().stored());
    return few.get().rows().size();
  }

  private String inOrder(String query) {
    return writing.sortsInserts(table) ? new DataFileWriter(writing, table).sorted(query) : query;
  }

  private Optional<FewRows> readBack(DataFileWriter.Drafts written, int limit) {
    String files =
        ParquetList.call(
            written.drafts().stream()
                .map(draft -> new ParquetList.Item(draft.path(), null))
                .toList());
    // Given, because a confined session's text may not name a file.
    return FewRows.read(
        writing.with(writing.runner().with(hooks -> hooks.giving(inputs -> "FROM " + files))),
        table,
        writing
            .sql(table)
            .inserting(Hooks.GIVEN, List.of(), ChangeSql.positions(table.columns().size()))
            .sql(),
        limit);
  }

  void hold(List<InlinedRows.Row> rows) {
    if (!rows.isEmpty()) {
      writing.storage().offerFolder(writing.view().folderOf(table));
      writing.transaction().add(new Change.Inline(table.id(), table.columns(), rows));
    }
  }

  /**
   * Adds the rows that are not deleted, from a source with those of a {@link ChangeQuery} that can
   * be read again.
   */
  void addAll(String source, Affected affected) {
    // A file has the ids of all its rows or of none, and new rows get theirs only at commit.
    for (boolean keepIds : List.of(true, false)) {
      String query =
          "FROM "
              + source
              + " WHERE "
              + ChangeQuery.ACTION
              + " <> "
              + ChangeQuery.DELETE
              + " AND "
              + (keepIds ? "" : "NOT ")
              + KEEPS_ID;
      add(query, affected.stored(keepIds), keepIds, writing.heldRows(table));
    }
  }

  private void add(String query, long count, boolean keepIds, int limit) {
    if (count > 0) {
      FewRows.read(writing, table, query, count > limit ? 0 : limit)
          .map(FewRows::stored)
          .ifPresentOrElse(
              this::hold,
              () ->
                  add(new DataFileWriter(writing, table).draft(query, keepIds).deliver(), keepIds));
    }
  }

  private void add(DataFileWriter.Written written, boolean updates) {
    if (!written.files().isEmpty()) {
      writing
          .transaction()
          .add(new Change.Append(table.id(), written.files(), updates), written.paths());
    }
  }

  /**
   * Leaves the transaction holding at most so many rows of the table, all with its present columns.
   */
  void settle(int limit) {
    List<InlinedRows> held = writing.transaction().changes().rowsOf(table).inlined();
    long count = held.stream().mapToLong(rows -> rows.rows().size()).sum();
    if (count <= limit
        && held.stream().allMatch(rows -> Column.sameShape(rows.columns(), table.columns()))) {
      return;
    }
    RowSet all = new RowSet();
    held.forEach(all::addAll);
    writing.transaction().add(new Change.Delete(table.id(), all));
    for (boolean keepIds : List.of(true, false)) {
      List<InlinedRows> part =
          held.stream().map(rows -> rows.keeping(row -> row.hasLastingId() == keepIds)).toList();
      Writing given = writing.giving(table, List.of(), part, Set.of(VirtualColumn.STORED_ROW_ID));
      String query =
          "SELECT %d, NULL, NULL, %2$s, * EXCLUDE (%2$s) FROM %3$s"
              .formatted(ChangeQuery.INSERT, ChangeQuery.ROW_ID, Hooks.GIVEN);
      new RowStore(given, table)
          .add(
              query,
              part.stream().mapToLong(rows -> rows.rows().size()).sum(),
              keepIds,
              count > limit ? 0 : limit);
    }
  }
}
