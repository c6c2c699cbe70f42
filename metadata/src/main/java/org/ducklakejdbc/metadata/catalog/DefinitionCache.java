package org.ducklakejdbc.metadata.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.Snapshot;
import org.jspecify.annotations.Nullable;

/** The definitions of the schema versions in use, each loaded as a difference from the last. */
final class DefinitionCache {
  private static final int KEPT_VERSIONS = 16;

  private record Loaded(long snapshotId, Definitions definitions) {}

  private final CatalogDatabase database;
  private final FormatVersion version;
  private final Cache<Long, Definitions> bySchemaVersion =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KEPT_VERSIONS).build();
  private final Lock loading = new ReentrantLock();
  private volatile @Nullable Loaded last;

  DefinitionCache(CatalogDatabase database, FormatVersion version) {
    this.database = database;
    this.version = version;
  }

  Definitions at(Snapshot snapshot) {
    Definitions known = bySchemaVersion.getIfPresent(snapshot.schemaVersion());
    if (known != null) {
      return known;
    }
    loading.lock();
    try {
      return database.read(connection -> at(connection, snapshot));
    } finally {
      loading.unlock();
    }
  }

  Definitions at(CatalogConnection connection, Snapshot snapshot) throws SQLException {
    Definitions known = bySchemaVersion.getIfPresent(snapshot.schemaVersion());
    if (known != null) {
      return known;
    }
    SnapshotRows.get(connection, snapshot.id());
    Loaded base = last;
    Definitions loaded =
        base != null && SnapshotRows.find(connection, base.snapshotId).isPresent()
            ? DefinitionLoader.loadDifference(
                connection, version, snapshot.id(), base.definitions, base.snapshotId)
            : DefinitionLoader.load(connection, version, snapshot.id());
    last = new Loaded(snapshot.id(), loaded);
    bySchemaVersion.put(snapshot.schemaVersion(), loaded);
    return loaded;
  }

  void clear() {
    last = null;
    bySchemaVersion.invalidateAll();
  }
}
