package org.ducklakejdbc.lake;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.DeleteFile;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.ducklakejdbc.storage.DeletionVectors;
import org.ducklakejdbc.storage.ParquetFooters;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads delete files into bitmaps, and keeps those. */
final class DeleteFiles {
  private static final long KEPT_BYTES = 128L << 20;

  private record Key(String path, long upToSnapshot) {}

  /** The positions up to some snapshot, and the last snapshot that the file names at all. */
  private record Positions(RoaringBitmap positions, long lastSnapshot) {}

  private final ParquetFooters footers;
  private final Cache<Key, Positions> read =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(KEPT_BYTES)
          .<Key, Positions>weigher((key, value) -> 500 + value.positions.getSizeInBytes())
          .build();

  DeleteFiles(ParquetFooters footers) {
    this.footers = footers;
  }

  /**
   * The positions in a data file's delete files at a snapshot; null if there are none. Never to be
   * modified.
   */
  @Nullable RoaringBitmap of(
      DataFile file, Function<StoredFile, String> paths, long snapshotId, EngineConnection engine) {
    RoaringBitmap deleted = null;
    for (DeleteFile deleteFile : file.deleteFiles()) {
      String path = paths.apply(deleteFile.stored());
      // The catalog cannot tell whether a file spans snapshots: a flush leaves partial_max NULL.
      Positions positions = cached(new Key(path, Long.MAX_VALUE), deleteFile, engine);
      if (positions.lastSnapshot > snapshotId) {
        positions = cached(new Key(path, snapshotId), deleteFile, engine);
      }
      deleted = union(deleted, positions.positions);
    }
    return deleted == null || deleted.isEmpty() ? null : deleted;
  }

  static @Nullable RoaringBitmap union(@Nullable RoaringBitmap one, @Nullable RoaringBitmap other) {
    return one == null ? other : other == null ? one : RoaringBitmap.or(one, other);
  }

  /** A query for the position and the snapshot of each entry in a Parquet delete file. */
  String entries(String path, DeleteFile file) {
    boolean hasSnapshots =
        footers.layout(path, file.stored(), -1).fields().stream()
            .anyMatch(field -> field.name().equals(FileLayout.SNAPSHOT_ID_COLUMN));
    return "SELECT CAST(#2 AS BIGINT), CAST("
        + (hasSnapshots ? FileLayout.SNAPSHOT_ID_COLUMN : file.beginSnapshot())
        + " AS BIGINT) FROM read_parquet([{filename: "
        + Quote.text(path)
        + "}], hive_partitioning = false)";
  }

  private Positions cached(Key key, DeleteFile file, EngineConnection engine) {
    Positions positions = read.getIfPresent(key);
    if (positions == null) {
      positions = file.isVector() ? readVectors(key, engine) : readParquet(key, file, engine);
      positions.positions.runOptimize();
      read.put(key, positions);
    }
    return positions;
  }

  private Positions readParquet(Key key, DeleteFile file, EngineConnection engine) {
    RoaringBitmap positions = new RoaringBitmap();
    long last = 0;
    try (Rows rows = engine.query(entries(key.path, file), List.of())) {
      while (rows.next()) {
        if (rows.isNull(0)) {
          throw LakeException.Kind.CORRUPT.error(
              "The delete file " + key.path + " has a NULL position");
        }
        long snapshotId = rows.isNull(1) ? 0 : rows.longValue(1);
        last = Math.max(last, snapshotId);
        if (snapshotId <= key.upToSnapshot) {
          positions.add(DataFile.position(rows.longValue(0)));
        }
      }
    }
    return new Positions(positions, last);
  }

  private static Positions readVectors(Key key, EngineConnection engine) {
    DeletionVectors file = new DeletionVectors(key.path);
    RoaringBitmap positions = new RoaringBitmap();
    long last = 0;
    // Each vector holds the earlier ones, so their union is the latest of them.
    for (DeletionVectors.Blob blob : file.blobs(json -> listBlobs(json, engine))) {
      long snapshotId = requireNonNullElse(blob.snapshotId(), 0L);
      last = Math.max(last, snapshotId);
      if (snapshotId <= key.upToSnapshot) {
        positions.or(file.read(blob));
      }
    }
    return new Positions(positions, last);
  }

  private static List<DeletionVectors.Blob> listBlobs(String footer, EngineConnection engine) {
    String sql =
        """
        SELECT coalesce(TRY_CAST(value ->> 'offset' AS BIGINT), -1), coalesce(TRY_CAST(value ->> 'length' AS BIGINT), -1),
          CAST(value ->> '$.properties."ducklake-snapshot-id"' AS BIGINT)
        FROM json_each(coalesce(TRY_CAST($1 AS JSON), '{}'), '$.blobs') WHERE (value ->> 'type') = 'deletion-vector-v1'""";
    List<DeletionVectors.Blob> blobs = new ArrayList<>();
    try (Rows rows = engine.query(sql, List.of(footer))) {
      while (rows.next()) {
        blobs.add(
            new DeletionVectors.Blob(rows.longValue(0), rows.longValue(1), (Long) rows.value(2)));
      }
    }
    return blobs;
  }
}
