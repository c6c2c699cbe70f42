package org.ducklakejdbc.metadata.catalog;

import java.util.List;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.Snapshot;

/**
 * A transaction that is ready to commit.
 *
 * @param base the snapshot that it read
 * @param before the definitions at that snapshot
 * @param checkFiles runs under the writers' lock, and throws if a new file is gone
 */
public record Commit(
    Snapshot base,
    Definitions before,
    List<Change> changes,
    CommitNote note,
    Runnable checkFiles) {}
