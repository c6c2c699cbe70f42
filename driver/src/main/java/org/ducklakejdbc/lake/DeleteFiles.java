package org.ducklakejdbc.lake;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.DeleteFile;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.result.Rows;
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
            .anyMatch(field -> field.name().equals(Column.SNAPSHOT_ID.name()));
    return "SELECT CAST(#2 AS BIGINT), CAST("
        + (hasSnapshots ? Column.SNAPSHOT_ID.name() : file.beginSnapshot())
        + " AS BIGINT) FROM read_parquet([{filename: "
        + Quote.text(path)
        + "}], hive_partitioning = false)";
  }

  private Positions cached(Key key, DeleteFile file, EngineConnection engine) {
    Positions known = read.getIfPresent(key);
    if (known == null) {
      RoaringBitmap positions = new RoaringBitmap();
      RoaringBitmap later = new RoaringBitmap();
      LongAccumulator last = new LongAccumulator(Math::max, 0);
      read(
          key.path,
          file,
          engine,
          snapshotId -> {
            last.accumulate(snapshotId);
            return snapshotId <= key.upToSnapshot ? positions : later;
          });
      positions.runOptimize();
      known = new Positions(positions, last.get());
      read.put(key, known);
    }
    return known;
  }

  /**
   * Adds a file's positions to the bitmaps of their snapshots. A vector holds those before it too.
   */
  void read(
      String path,
      DeleteFile file,
      EngineConnection engine,
      LongFunction<RoaringBitmap> ofSnapshot) {
    if (file.isVector()) {
      DeletionVectors vectors = new DeletionVectors(path);
      for (DeletionVectors.Blob blob : vectors.blobs(json -> listBlobs(json, engine))) {
        ofSnapshot
            .apply(requireNonNullElse(blob.snapshotId(), file.beginSnapshot()))
            .or(vectors.read(blob));
      }
      return;
    }
    try (Rows rows = engine.query(entries(path, file), List.of())) {
      while (rows.next()) {
        if (rows.isNull(0)) {
          throw Kind.CORRUPT.error("The delete file " + path + " has a NULL position");
        }
        ofSnapshot
            .apply(rows.isNull(1) ? file.beginSnapshot() : rows.longValue(1))
            .add(DataFile.position(rows.longValue(0)));
      }
    }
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
