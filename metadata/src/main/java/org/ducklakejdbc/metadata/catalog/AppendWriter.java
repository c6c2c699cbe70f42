package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.ducklakejdbc.metadata.ChangeToken;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.StoredFile;

/** Turns new data files into catalog rows. */
final class AppendWriter {
  private AppendWriter() {}

  static void write(Writes writes, NextSnapshot next, TableTotals totals, List<NewFile> files) {
    long tableId = totals.tableId();
    for (NewFile file : files) {
      long id = next.takeFileId();
      StoredFile stored = file.stored();
      long firstRowId =
          totals.add(file.rowCount(), requireNonNullElse(stored.size(), 0L), file.statistics());
      writes.insert(
          CatalogTable.DATA_FILE,
          id,
          tableId,
          next.id(),
          null,
          null,
          stored.path().text(),
          stored.path().relative(),
          "parquet",
          file.rowCount(),
          stored.size(),
          stored.footerSize(),
          firstRowId,
          null,
          null,
          null,
          null,
          file.rowGroupCount());
      file.statistics()
          .forEach(
              (columnId, column) ->
                  writes.insert(
                      CatalogTable.FILE_COLUMN_STATS,
                      id,
                      tableId,
                      columnId,
                      column.sizeBytes(),
                      column.valueCount(),
                      column.nullCount(),
                      column.min(),
                      column.max(),
                      column.containsNan(),
                      column.extra(),
                      column.exact(),
                      column.exact()));
    }
    next.record(ChangeToken.of(ChangeToken.Action.INSERTED_INTO_TABLE, tableId));
  }
}
