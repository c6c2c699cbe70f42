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
import org.ducklakejdbc.metadata.change.Deletion;
import org.ducklakejdbc.metadata.change.NetRows;
import org.ducklakejdbc.metadata.change.RowChanges;

/** Turns one table's new data files, and its deletes from files, into catalog rows. */
final class RowWriter {
  private final Writes writes;
  private final NextSnapshot next;
  private final RowChanges rows;
  private final FileRows files;
  private final long tableId;
  private final Map<Long, Long> newFileIds = new HashMap<>();

  RowWriter(Writes writes, NextSnapshot next, RowChanges rows, Definitions definitions) {
    this.writes = writes;
    this.next = next;
    this.rows = rows;
    this.files = new FileRows(writes, next, rows.table(), definitions);
    this.tableId = next.idOf(rows.table().id());
  }

  void addFiles(TableTotals totals, MappingRows mappings) {
    for (NetRows.OwnFile own : rows.files()) {
      NewFile file = own.file();
      totals.add(
          rows.table(),
          file.rowCount(),
          requireNonNullElse(file.stored().size(), 0L),
          file.statistics());
      NewFile mapped = file.withMapping(mappings.stored(file.mapping()));
      newFileIds.put(
          own.entry().id(), files.add(mapped, next.id(), null, totals.takeRowIds(file.rowCount())));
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
    for (DeleteFile old : written.spansSnapshots() ? file.deleteFiles() : List.<DeleteFile>of()) {
      begin = Math.min(begin, old.beginSnapshot());
      files.schedule(old.id(), old.stored());
    }
    files.addDeletes(
        newFileIds.getOrDefault(file.id(), file.id()),
        written,
        begin,
        written.spansSnapshots() ? next.id() : null,
        null);
  }
}
