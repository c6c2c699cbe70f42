package org.ducklakejdbc.metadata.change;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.Table;

/**
 * A transaction that is ready to commit.
 *
 * @param base the snapshot that it read
 * @param readTables the ids of the tables whose rows it looked at
 * @param inlines whether inserts into a table may be inlined
 * @param checkFiles runs under the writers' lock, and throws if a new file is gone
 */
public record Commit(
    Snapshot base,
    Definitions before,
    Definitions after,
    List<Redefinition> redefinitions,
    List<RowChanges> rows,
    Set<Long> readTables,
    List<Reorganisation> reorganisations,
    List<Change.SetOption> options,
    CommitNote note,
    Predicate<Table> inlines,
    Runnable checkFiles) {
  public boolean makesSnapshot() {
    return !redefinitions.isEmpty() || !rows.isEmpty() || !reorganisations.isEmpty();
  }
}
