package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.ChangeToken;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.DeleteFile;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.change.Deletion;
import org.ducklakejdbc.metadata.change.NetRows;
import org.ducklakejdbc.metadata.change.RowChanges;

/** Turns one table's new data files, and its deletes from files, into catalog rows. */
final class RowWriter {
  private final Writes writes;
  private final NextSnapshot next;
  private final RowChanges rows;
  private final Definitions definitions;
  private final long tableId;
  private final Map<Long, Long> newFileIds = new HashMap<>();

  RowWriter(Writes writes, NextSnapshot next, RowChanges rows, Definitions definitions) {
    this.writes = writes;
    this.next = next;
    this.rows = rows;
    this.definitions = definitions;
    this.tableId = next.idOf(rows.table().id());
  }

  void addFiles(TableTotals totals) {
    for (NetRows.OwnFile own : rows.files()) {
      NewFile file = own.file();
      long id = next.takeFileId();
      newFileIds.put(own.entry().id(), id);
      StoredFile stored = file.stored();
      totals.add(
          rows.table(), file.rowCount(), requireNonNullElse(stored.size(), 0L), file.statistics());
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
          totals.takeRowIds(file.rowCount()),
          file.partitionId() == null ? null : next.idOf(file.partitionId()),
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
      for (int key = 0; key < file.partitionValues().size(); key++) {
        writes.insert(
            CatalogTable.FILE_PARTITION_VALUE,
            id,
            tableId,
            (long) key,
            file.partitionValues().get(key));
      }
      next.record(ChangeToken.of(ChangeToken.Action.INSERTED_INTO_TABLE, tableId));
    }
  }

  void deleteFromFiles() {
    List<Long> endedFiles = new ArrayList<>();
    List<Long> endedDeletes = new ArrayList<>();
    List<Long> absorbedDeletes = new ArrayList<>();
    for (Deletion deletion : rows.deletions().values()) {
      DataFile file = deletion.file();
      if (deletion instanceof Deletion.Listed listed) {
        Deletion.NewDeleteFile written = listed.forSnapshot().apply(next.id());
        addDeleteFile(file, written);
        file.deleteFiles()
            .forEach(
                old -> (written.spansSnapshots() ? absorbedDeletes : endedDeletes).add(old.id()));
      } else if (deletion instanceof Deletion.Whole) {
        endedFiles.add(file.id());
      }
      if (!(deletion instanceof Deletion.Inlined)) {
        next.record(ChangeToken.of(ChangeToken.Action.DELETED_FROM_TABLE, tableId));
      }
    }
    writes.executeFor(
        "UPDATE {data_file} SET end_snapshot = " + next.id() + " WHERE ",
        "data_file_id",
        endedFiles);
    writes.executeFor(
        "UPDATE {delete_file} SET end_snapshot = " + next.id() + " WHERE ",
        "delete_file_id",
        endedDeletes);
    writes.executeFor("DELETE FROM {delete_file} WHERE ", "delete_file_id", absorbedDeletes);
  }

  private void addDeleteFile(DataFile file, Deletion.NewDeleteFile written) {
    long begin = next.id();
    if (written.spansSnapshots()) {
      for (DeleteFile old : file.deleteFiles()) {
        begin = Math.min(begin, old.beginSnapshot());
        StoredPath path = definitions.fromDataFolder(rows.table(), old.stored().path());
        writes.insert(
            CatalogTable.FILES_SCHEDULED_FOR_DELETION,
            old.id(),
            path.text(),
            path.relative(),
            SnapshotRows.now());
      }
    }
    StoredFile stored = written.stored();
    writes.insert(
        CatalogTable.DELETE_FILE,
        next.takeFileId(),
        tableId,
        begin,
        null,
        newFileIds.getOrDefault(file.id(), file.id()),
        stored.path().text(),
        stored.path().relative(),
        written.isVector() ? "puffin" : "parquet",
        written.count(),
        stored.size(),
        stored.footerSize(),
        null,
        written.spansSnapshots() ? next.id() : null,
        written.rowGroupCount());
  }
}
