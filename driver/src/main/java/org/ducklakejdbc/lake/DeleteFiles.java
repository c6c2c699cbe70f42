package org.ducklakejdbc.lake;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.ducklakejdbc.cache.Fetch;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.engine.EngineErrors;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.DeleteFile;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.scan.ParquetList;
import org.ducklakejdbc.storage.DeletionVectors;
import org.ducklakejdbc.storage.EncryptedPages;
import org.ducklakejdbc.storage.Footer;
import org.ducklakejdbc.storage.Located;
import org.ducklakejdbc.storage.ParquetFooters;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads delete files into bitmaps, and keeps those. */
final class DeleteFiles {
  private static final long KEPT_BYTES = 128L << 20;

  private static final int RUN_LENGTH = 2048;

  private record Key(String path, long upToSnapshot) {}

  /** The positions up to some snapshot, and the last snapshot that the file names at all. */
  private record Positions(RoaringBitmap positions, long lastSnapshot) {}

  /** How one session reads the delete files of one table. */
  record Reader(LakeFiles storage, Function<StoredFile, String> paths, EngineConnection engine) {
    Located locate(DeleteFile file) {
      return new Located(paths.apply(file.stored()), file.stored());
    }
  }

  private final ParquetFooters footers;
  private final EncryptedPages pages;
  private final Cache<Key, Positions> read =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(KEPT_BYTES)
          .<Key, Positions>weigher((key, value) -> 500 + value.positions.getSizeInBytes())
          .build();

  DeleteFiles(ParquetFooters footers, EncryptedPages pages) {
    this.pages = pages;
    this.footers = footers;
  }

  /** Fetches side by side the remote delete files that would else be fetched one by one. */
  void prefetch(List<DataFile> files, Reader reader, Fetch fetch) {
    List<Located> unread = new ArrayList<>();
    for (DataFile file : files) {
      for (DeleteFile deletes : file.deleteFiles()) {
        Located place = reader.locate(deletes);
        if (place.isRemote() && read.getIfPresent(new Key(place.path(), Long.MAX_VALUE)) == null) {
          unread.add(place);
        }
      }
    }
    if (unread.size() > 1) {
      reader.storage.local(unread, fetch);
    }
  }

  /**
   * The positions in a data file's delete files at a snapshot; null if there are none. Never to be
   * modified.
   */
  @Nullable RoaringBitmap of(DataFile file, long snapshotId, Reader reader) {
    RoaringBitmap deleted = null;
    for (DeleteFile deleteFile : file.deleteFiles()) {
      // The catalog cannot tell whether a file spans snapshots: a flush leaves partial_max NULL.
      Positions positions = cached(deleteFile, Long.MAX_VALUE, reader);
      if (positions.lastSnapshot > snapshotId) {
        positions = cached(deleteFile, snapshotId, reader);
      }
      deleted = union(deleted, positions.positions);
    }
    return deleted == null || deleted.isEmpty() ? null : deleted;
  }

  static @Nullable RoaringBitmap union(@Nullable RoaringBitmap one, @Nullable RoaringBitmap other) {
    return one == null ? other : other == null ? one : RoaringBitmap.or(one, other);
  }

  /** A query for the position and the snapshot of each entry in a Parquet delete file. */
  String entries(DeleteFile file, Reader reader, Fetch fetch) {
    Located place = reader.locate(file);
    List<ParquetList.Item> local = reader.storage.local(List.of(place), fetch);
    boolean hasSnapshots =
        fetch
            .reading(
                place,
                () -> {
                  pages.check(place, local.get(0).path());
                  return footers.layout(place, -1, Footer.Tail.ofLocal(local.get(0).path()));
                })
            .fields()
            .stream()
            .anyMatch(field -> field.name().equals(Column.SNAPSHOT_ID.name()));
    return "SELECT CAST(#2 AS BIGINT), CAST("
        + (hasSnapshots ? Column.SNAPSHOT_ID.name() : file.beginSnapshot())
        + " AS BIGINT) FROM "
        + ParquetList.call(local);
  }

  private Positions cached(DeleteFile file, long upToSnapshot, Reader reader) {
    Key key = new Key(reader.paths.apply(file.stored()), upToSnapshot);
    Positions known = read.getIfPresent(key);
    if (known == null) {
      RoaringBitmap positions = new RoaringBitmap();
      RoaringBitmap later = new RoaringBitmap();
      LongAccumulator last = new LongAccumulator(Math::max, 0);
      read(
          file,
          reader,
          snapshotId -> {
            last.accumulate(snapshotId);
            return snapshotId <= upToSnapshot ? positions : later;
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
  void read(DeleteFile file, Reader reader, LongFunction<RoaringBitmap> ofSnapshot) {
    Located place = reader.locate(file);
    try (Fetch fetch = reader.storage.fetch()) {
      if (file.isVector()) {
        DeletionVectors vectors =
            new DeletionVectors(
                place.path(), reader.storage.local(List.of(place), fetch).get(0).path());
        for (DeletionVectors.Blob blob : vectors.blobs(json -> listBlobs(json, reader.engine))) {
          ofSnapshot
              .apply(requireNonNullElse(blob.snapshotId(), file.beginSnapshot()))
              .or(vectors.read(blob));
        }
        return;
      }
      try (Rows rows = reader.engine.query(entries(file, reader, fetch), List.of())) {
        addPositions(rows, file, place, ofSnapshot);
      } catch (LakeException failure) {
        // The engine quotes its SQL, which may hold a key.
        LakeException shown = EngineErrors.withoutExcerpt(failure);
        if (shown.kind() == Kind.CORRUPT && !shown.getMessage().contains(place.path())) {
          fetch.conceals(place);
          throw fetch.suspect(shown);
        }
        throw shown;
      }
    }
  }

  /** A run of positions at a time, which a bitmap takes many times faster than each alone. */
  private static void addPositions(
      Rows rows, DeleteFile file, Located place, LongFunction<RoaringBitmap> ofSnapshot) {
    int[] run = new int[RUN_LENGTH];
    int count = 0;
    long snapshotId = file.beginSnapshot();
    while (rows.next()) {
      if (rows.isNull(0)) {
        throw Kind.CORRUPT.error("The delete file " + place.path() + " has a NULL position");
      }
      long next = rows.isNull(1) ? file.beginSnapshot() : rows.longValue(1);
      if (count == RUN_LENGTH || (count > 0 && next != snapshotId)) {
        ofSnapshot.apply(snapshotId).addN(run, 0, count);
        count = 0;
      }
      snapshotId = next;
      run[count++] = DataFile.position(rows.longValue(0));
    }
    if (count > 0) {
      ofSnapshot.apply(snapshotId).addN(run, 0, count);
    }
  }

  private static List<DeletionVectors.Blob> listBlobs(String footer, EngineConnection engine) {
    String sql =
        """
        SELECT coalesce(TRY_CAST(value ->> 'offset' AS BIGINT), -1),
          coalesce(TRY_CAST(value ->> 'length' AS BIGINT), -1),
          CAST(value ->> '$.properties."ducklake-snapshot-id"' AS BIGINT)
        FROM json_each(coalesce(TRY_CAST($1 AS JSON), '{}'), '$.blobs')
        WHERE (value ->> 'type') = 'deletion-vector-v1'""";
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
