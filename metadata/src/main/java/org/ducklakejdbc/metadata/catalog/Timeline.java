package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.ducklakejdbc.metadata.ChangeToken;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.SnapshotEntry;

/** Follows a lake's latest snapshot, and remembers when each table last changed and how. */
final class Timeline {
  /** Beyond this many new snapshots, reloading is cheaper than reading what they changed. */
  private static final int LONGEST_CATCH_UP = 2_000;

  /**
   * The last snapshots that changed a table's rows, or may have.
   *
   * @param files added files
   * @param inlined added inlined rows or deletes
   * @param history did anything else, which includes rewriting the past
   */
  record Marks(long files, long inlined, long history) {
    private static final Marks NONE = new Marks(-1, -1, -1);

    long last() {
      return Math.max(history, Math.max(files, inlined));
    }

    private Marks merge(Marks other) {
      return new Marks(
          Math.max(files, other.files),
          Math.max(inlined, other.inlined),
          Math.max(history, other.history));
    }
  }

  private final CatalogDatabase database;
  private final Runnable onReplaced;
  private final Map<Long, Marks> marks = new HashMap<>();
  private volatile Snapshot head;
  private volatile long checkedAtWriteCount = -1;
  private long knownFrom;

  /** {@code onReplaced} runs if the catalog turns out to hold another lake, as after a restore. */
  Timeline(CatalogDatabase database, Runnable onReplaced) {
    this.database = database;
    this.onReplaced = onReplaced;
    this.head = database.query(SnapshotRows::latest);
    this.knownFrom = head.id();
  }

  /** The latest snapshot that this has seen. */
  Snapshot head() {
    return head;
  }

  /** The latest snapshot now; one cheap query at most. */
  Snapshot refresh() {
    OptionalLong writeCount = database.writeCount();
    if (writeCount.isPresent() && writeCount.getAsLong() == checkedAtWriteCount) {
      return head;
    }
    Snapshot latest = database.query(this::refresh);
    checkedAtWriteCount = writeCount.orElse(-1);
    return latest;
  }

  Snapshot refresh(CatalogConnection connection) throws SQLException {
    Snapshot known = head;
    List<SnapshotEntry> entries = SnapshotRows.from(connection, known.id(), LONGEST_CATCH_UP);
    if (entries.isEmpty()) {
      return replace(SnapshotRows.latest(connection));
    }
    Snapshot latest = entries.get(0).snapshot();
    Snapshot oldest = entries.get(entries.size() - 1).snapshot();
    if (oldest.id() == known.id() && !oldest.time().equals(known.time())) {
      return replace(latest);
    }
    if (latest.id() > known.id()) {
      advance(entries);
    }
    return latest;
  }

  /** Takes in snapshots, latest first. */
  synchronized void advance(List<SnapshotEntry> entries) {
    Snapshot latest = entries.get(0).snapshot();
    if (latest.id() <= head.id()) {
      return;
    }
    List<SnapshotEntry> unseen =
        entries.stream().filter(entry -> entry.snapshot().id() > head.id()).toList();
    if (unseen.size() < latest.id() - head.id()) {
      knownFrom = latest.id();
    }
    unseen.forEach(this::mark);
    head = latest;
  }

  private void mark(SnapshotEntry entry) {
    long id = entry.snapshot().id();
    if (entry.changes().isEmpty()) {
      knownFrom = Math.max(knownFrom, id);
    }
    for (ChangeToken token : entry.changes()) {
      switch (token.action()) {
        case INSERTED_INTO_TABLE -> mark(token, new Marks(id, -1, -1));
        case INLINED_INSERT, INLINED_DELETE -> mark(token, new Marks(-1, id, -1));
        case DELETED_FROM_TABLE,
            INLINE_FLUSH,
            MERGE_ADJACENT,
            REWRITE_DELETE,
            COMPACTED_TABLE,
            DROPPED_TABLE ->
            mark(token, new Marks(-1, -1, id));
        case UNKNOWN -> knownFrom = Math.max(knownFrom, id);
        default -> {}
      }
    }
  }

  private void mark(ChangeToken token, Marks change) {
    try {
      marks.merge(Long.parseLong(token.subject()), change, Marks::merge);
    } catch (NumberFormatException notAnId) {
      knownFrom = Math.max(knownFrom, change.last());
    }
  }

  private synchronized Snapshot replace(Snapshot latest) {
    marks.clear();
    knownFrom = latest.id();
    head = latest;
    onReplaced.run();
    return latest;
  }

  synchronized Marks marks(long tableId) {
    return marks.getOrDefault(tableId, Marks.NONE).merge(new Marks(-1, -1, knownFrom));
  }
}
