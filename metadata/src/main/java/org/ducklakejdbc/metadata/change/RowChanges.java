package org.ducklakejdbc.metadata.change;

import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.prune.Filter;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does to the rows of one table.
 *
 * @param table its definition after the commit, whose columns the inlined rows have
 * @param deletions from committed files and from the new ones, by file id
 * @param endedRows the ids of deleted inlined rows, by the catalog table that they are in
 * @param upsertFilter rows that must not have been inserted since the transaction began
 */
public record RowChanges(
    Table table,
    List<NetRows.OwnFile> files,
    List<InlinedRows.Row> inlined,
    Map<Long, Deletion> deletions,
    Map<String, List<Long>> endedRows,
    @Nullable Filter upsertFilter) {
  public boolean isEmpty() {
    return files.isEmpty() && inlined.isEmpty() && deletions.isEmpty() && endedRows.isEmpty();
  }

  /** Whether other transactions' changes to the table's rows can stop it. */
  public boolean dependsOnRows() {
    return table.isCommitted()
        && (upsertFilter != null
            || addsForeignFiles()
            || !endedRows.isEmpty()
            || deletions.keySet().stream().anyMatch(id -> id >= 0));
  }

  public boolean addsForeignFiles() {
    return files.stream().anyMatch(own -> own.file().isForeign());
  }
}
