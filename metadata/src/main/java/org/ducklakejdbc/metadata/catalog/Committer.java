package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.SnapshotEntry;
import org.ducklakejdbc.metadata.Table;
import org.jspecify.annotations.Nullable;

/** The one commit loop. */
final class Committer {
  /** Our own writers queue on a lock, so only other kinds of client cause a retry. */
  private static final int MAX_ATTEMPTS = 100;

  private final CatalogDatabase database;
  private final FormatVersion version;
  private final DefinitionCache definitions;
  private final Timeline timeline;
  private final Lock turn = new ReentrantLock(true);

  Committer(
      CatalogDatabase database,
      FormatVersion version,
      DefinitionCache definitions,
      Timeline timeline) {
    this.database = database;
    this.version = version;
    this.definitions = definitions;
    this.timeline = timeline;
  }

  void commit(Commit commit) {
    NetChanges changes = new NetChanges(commit);
    if (changes.isEmpty()) {
      return;
    }
    turn.lock();
    try {
      for (int attempt = 1; !tryCommit(commit, changes); attempt++) {
        if (attempt == MAX_ATTEMPTS) {
          throw Kind.CONFLICT.error(
              "Transaction conflict: other clients took the next snapshot id "
                  + attempt
                  + " times in a row");
        }
      }
    } finally {
      turn.unlock();
    }
  }

  /** Returns false if nothing was committed and trying again may succeed. */
  private boolean tryCommit(Commit commit, NetChanges changes) {
    AtomicReference<@Nullable SnapshotEntry> written = new AtomicReference<>();
    try {
      database.write(
          connection -> {
            SnapshotEntry entry = write(connection, commit, changes);
            written.set(entry);
            return entry;
          });
    } catch (LakeException failure) {
      SnapshotEntry entry = written.get();
      if (failure.kind() == Kind.CONNECTION_LOST) {
        return entry != null && wasCommitted(entry.snapshot(), failure);
      }
      if (failure.kind() == Kind.CONFLICT && failure.getCause() instanceof SQLException) {
        return false;
      }
      throw failure;
    }
    timeline.advance(List.of(requireNonNull(written.get())));
    return true;
  }

  private SnapshotEntry write(CatalogConnection connection, Commit commit, NetChanges changes)
      throws SQLException {
    Snapshot head = timeline.refresh(connection);
    if (head.schemaVersion() != commit.base().schemaVersion()) {
      DefinitionConflicts.check(changes, definitions.at(connection, head));
    }
    commit.checkFiles().run();

    Writes writes = new Writes(version);
    NextSnapshot next = new NextSnapshot(head, changes.changesDefinitions());
    new DefinitionWriter(writes, next, changes).write();
    for (Map.Entry<Long, List<NewFile>> files : changes.appended().entrySet()) {
      Table table = changes.table(files.getKey());
      TableTotals totals = TableTotals.load(connection, version, table, next.idOf(table.id()));
      AppendWriter.write(writes, next, totals, files.getValue());
      totals.write(writes);
    }
    SnapshotEntry entry = next.finish(commit.note());
    SnapshotRows.insert(writes, entry);
    writes.flush(connection);
    return entry;
  }

  /** Finds out what became of a commit whose answer was lost. */
  private boolean wasCommitted(Snapshot snapshot, LakeException lost) {
    try {
      // Under the lock, which the lost transaction holds until it has ended one way or the other.
      return database
          .write(connection -> SnapshotRows.find(connection, snapshot.id()))
          .filter(snapshot::equals)
          .isPresent();
    } catch (LakeException stillLost) {
      lost.addSuppressed(stillLost);
      throw Kind.COMMIT_UNKNOWN.error(
          "The connection was lost during a commit, which may or may not have become snapshot "
              + snapshot.id()
              + ". "
              + lost.getMessage(),
          lost);
    }
  }
}
