package org.ducklakejdbc.metadata.catalog;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ducklakejdbc.metadata.ChangeToken;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.SnapshotEntry;

/** The snapshot being committed, with the ids that it hands out and the changes that it lists. */
final class NextSnapshot {
  private final Snapshot head;
  private long schemaVersion;
  private final Map<Long, Long> assignedIds = new HashMap<>();
  private final Set<ChangeToken> changes = new LinkedHashSet<>();
  private final Set<Long> versioned = new HashSet<>();
  private long nextCatalogId;
  private long nextFileId;

  NextSnapshot(Snapshot head) {
    this.head = head;
    this.schemaVersion = head.schemaVersion();
    this.nextCatalogId = head.nextCatalogId();
    this.nextFileId = head.nextFileId();
  }

  long id() {
    return head.id() + 1;
  }

  /** Gives this snapshot a schema version of its own, and returns that. */
  long newSchemaVersion() {
    schemaVersion = head.schemaVersion() + 1;
    return schemaVersion;
  }

  long takeCatalogId() {
    return nextCatalogId++;
  }

  /** The lasting id of an object, which a new one gets when it is first asked for. */
  long idOf(long objectId) {
    return objectId >= 0
        ? objectId
        : assignedIds.computeIfAbsent(objectId, provisional -> takeCatalogId());
  }

  long takeFileId() {
    return nextFileId++;
  }

  /** Notes that a table has a new form from this snapshot on. */
  void recordVersion(Writes writes, long tableId) {
    if (versioned.add(tableId)) {
      writes.insert(CatalogTable.SCHEMA_VERSIONS, id(), newSchemaVersion(), tableId);
    }
  }

  void record(ChangeToken change) {
    changes.add(change);
  }

  SnapshotEntry finish(CommitNote note, ChronoUnit timeUnit) {
    // Time travel needs times in the order of ids, whatever the clocks of other writers say.
    Instant time = Collections.max(List.of(SnapshotRows.now().truncatedTo(timeUnit), head.time()));
    return new SnapshotEntry(
        new Snapshot(id(), time, schemaVersion, nextCatalogId, nextFileId),
        List.copyOf(changes),
        note);
  }
}
