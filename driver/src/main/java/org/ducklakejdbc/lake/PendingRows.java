package org.ducklakejdbc.lake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.NewFile;

/** What a transaction's changes have done to the rows of tables, in the form that scans read. */
final class PendingRows {
  /** Rows get their lasting ids at commit. Until then they count from here, clear of all others. */
  private static final long FIRST_ROW_ID = 1_000_000_000_000_000_000L;

  private final Map<Long, List<DataFile>> files = new HashMap<>();
  private long nextRowId = FIRST_ROW_ID;
  private long nextFileId = -1;

  void apply(Change change) {
    if (change instanceof Change.Append append) {
      for (NewFile file : append.files()) {
        files
            .computeIfAbsent(append.tableId(), id -> new ArrayList<>())
            .add(
                new DataFile(
                    nextFileId--,
                    file.stored(),
                    -1,
                    file.rowCount(),
                    nextRowId,
                    null,
                    null,
                    null,
                    List.of(),
                    List.of(),
                    null));
        nextRowId += file.rowCount();
      }
    }
  }

  List<DataFile> files(long tableId) {
    return files.getOrDefault(tableId, List.of());
  }
}
