package org.ducklakejdbc.metadata.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.TableContents;
import org.ducklakejdbc.metadata.prune.FilePruner;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the tables in use. Flushes, merges and repeated deletes rewrite the past, so a
 * snapshot id alone does not identify a list of files: each entry also knows when it was read.
 */
final class ContentCache {
  /** Files and inlined rows, over all tables. */
  private static final long MAX_ENTRIES = 2_000_000;

  private static final long CURRENT = -1;

  private record Key(long tableId, long snapshotId) {}

  private record Entry(Snapshot snapshot, long readAt, TableState state) {
    int weight() {
      return (int)
          Math.min(
              MAX_ENTRIES,
              100 + state.contents().files().size() + state.contents().inlinedRowCount());
    }
  }

  private final CatalogDatabase database;
  private final FormatVersion version;
  private final Cache<Key, Entry> entries =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_ENTRIES)
          .<Key, Entry>weigher((key, entry) -> entry.weight())
          .build();
  private final List<Lock> locks = Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

  ContentCache(CatalogDatabase database, FormatVersion version) {
    this.database = database;
    this.version = version;
  }

  TableState at(Table table, Snapshot snapshot, Timeline timeline) {
    Lock lock = locks.get(Math.floorMod(table.id(), locks.size()));
    lock.lock();
    try {
      Timeline.Marks marks = timeline.marks(table.id());
      boolean current = marks.last() <= snapshot.id();
      Key key = new Key(table.id(), current ? CURRENT : snapshot.id());
      Entry known = entries.getIfPresent(key);
      if (known != null
          && (current ? marks.last() <= known.snapshot.id() : marks.history() <= known.readAt)) {
        return known.state;
      }
      Entry base = entries.getIfPresent(new Key(table.id(), CURRENT));
      Entry loaded = database.read(connection -> load(connection, table, snapshot, base, timeline));
      entries.put(key, loaded);
      return loaded.state;
    } finally {
      lock.unlock();
    }
  }

  private Entry load(
      CatalogConnection connection,
      Table table,
      Snapshot snapshot,
      @Nullable Entry base,
      Timeline timeline)
      throws SQLException {
    // Within this transaction, so that the marks cover all that it sees.
    long readAt = timeline.refresh(connection).id();
    if (readAt != snapshot.id()) {
      SnapshotRows.get(connection, snapshot.id());
    }
    Timeline.Marks marks = timeline.marks(table.id());
    InlinedLoader inlined = new InlinedLoader(connection, version, table);
    TableContents contents;
    if (base != null
        && marks.history() <= base.snapshot.id()
        && base.snapshot.id() <= snapshot.id()) {
      contents = base.state.contents();
      if (marks.files() > base.snapshot.id()) {
        List<DataFile> added =
            FileLoader.load(connection, table.id(), snapshot.id(), base.snapshot.nextFileId());
        contents =
            new TableContents(
                Stream.concat(contents.files().stream(), added.stream()).toList(),
                contents.inlined());
      }
      if (marks.inlined() > base.snapshot.id()) {
        contents = inlined.advance(contents, base.snapshot.id(), snapshot);
      }
    } else {
      List<DataFile> files = FileLoader.load(connection, table.id(), snapshot.id(), 0);
      contents = inlined.advance(new TableContents(files, List.of()), -1, snapshot);
    }
    long tableId = table.id();
    FilePruner pruner =
        base != null
            ? base.state.pruner().over(contents.files())
            : new FilePruner(
                contents.files(),
                (columnId, firstFileId) ->
                    database.query(
                        own -> FileLoader.statistics(own, tableId, columnId, firstFileId)));
    return new Entry(snapshot, readAt, new TableState(contents, pruner));
  }

  void clear() {
    entries.invalidateAll();
  }
}
