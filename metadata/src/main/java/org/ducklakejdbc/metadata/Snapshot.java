package org.ducklakejdbc.metadata;

import java.time.Instant;

/** One committed state of a lake, with the counters that the next commit draws ids from. */
public record Snapshot(
    long id, Instant time, long schemaVersion, long nextCatalogId, long nextFileId) {}
