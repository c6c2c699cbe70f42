package org.ducklakejdbc.lake;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ducklakejdbc.config.ConnectionSettings;
import org.ducklakejdbc.engine.Engine;
import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.metadata.catalog.CatalogSettings;
import org.jspecify.annotations.Nullable;

/**
 * An engine and its lake, shared by all connections with the same catalog, credentials and options.
 * The last one to leave closes both.
 */
public final class Instance {
  private record Key(@Nullable CatalogSettings catalog, Map<String, String> engineSettings) {}

  private static final Map<Key, Instance> OPEN = new ConcurrentHashMap<>();

  private final Key key;
  private volatile @Nullable Engine engine;
  private volatile @Nullable Lake lake;
  private volatile boolean hasRunAttach;
  private int users;
  private boolean closed;

  private Instance(Key key) {
    this.key = key;
  }

  /** {@code beforeCreating} runs if the lake is missing, and may throw to leave it so. */
  public static Instance acquire(ConnectionSettings settings, Runnable beforeCreating) {
    Key key = new Key(settings.catalog(), settings.engineSettings());
    while (true) {
      Instance instance = OPEN.computeIfAbsent(key, Instance::new);
      if (instance.enter(beforeCreating)) {
        return instance;
      }
    }
  }

  /**
   * Returns false if the last user has left or the lake has been migrated. A slow catalog holds up
   * only its own users.
   */
  private synchronized boolean enter(Runnable beforeCreating) {
    if (closed) {
      return false;
    }
    if (lake != null && lake.catalog().wasMigrated()) {
      OPEN.remove(key, this);
      return false;
    }
    if (users++ == 0) {
      try {
        // The engine first, so that a bad setting creates no lake.
        engine = Engine.start(key.engineSettings);
        lake = key.catalog == null ? null : new Lake(Catalog.open(key.catalog, beforeCreating));
      } catch (RuntimeException | Error failure) {
        release();
        throw failure;
      }
    }
    return true;
  }

  public Engine engine() {
    return requireNonNull(engine);
  }

  public @Nullable Lake lake() {
    return lake;
  }

  public synchronized void release() {
    if (--users > 0) {
      return;
    }
    closed = true;
    try {
      if (lake != null) {
        lake.catalog().close();
      }
    } finally {
      OPEN.remove(key, this);
      if (engine != null) {
        engine.close();
      }
    }
  }

  /** Whether any connection has attached a database to the engine, where all of them see it. */
  public boolean hasRunAttach() {
    return hasRunAttach;
  }

  public void noteAttach() {
    hasRunAttach = true;
  }
}
