package org.ducklakejdbc.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.util.List;
import org.ducklakejdbc.metadata.EncryptionKey;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.jspecify.annotations.Nullable;

/** Finds out which columns a Parquet file has. Files never change, so each is asked once. */
public final class ParquetFooters {
  private static final int KEPT_FILES = 500_000;

  /** With its sizes, since a file that was added from outside may be replaced and added again. */
  private record Key(
      String path, @Nullable Long size, @Nullable Long footerSize, @Nullable EncryptionKey key) {}

  private final Cache<Key, FileLayout> byPath =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KEPT_FILES).build();
  private final Cache<List<FileLayout.Field>, FileLayout> shared =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(1_000).build();

  private volatile @Nullable FooterStart recent;

  /** Also checks that the file is whole and, unless the count is negative, has that many rows. */
  public FileLayout layout(Located file, long rowCount, Footer.Tail tail) {
    StoredFile stored = file.stored();
    Key key = new Key(file.path(), stored.size(), stored.footerSize(), stored.key());
    FileLayout known = byPath.getIfPresent(key);
    if (known != null) {
      return known;
    }
    ByteBuffer bytes = Footer.bytes(tail, stored.key() != null, file::damaged);
    FooterStart start = recent;
    long actual = start == null || stored.key() != null ? -1 : start.rowsIn(bytes);
    if (start == null || actual < 0) {
      Footer footer = Footer.parse(bytes, stored.key(), false, file::damaged);
      actual = footer.metadata().getNum_rows();
      start =
          new FooterStart(
              footer,
              shared.get(
                  footer.columns().stream().map(ParquetColumn::field).toList(), FileLayout::new));
      recent = start;
    }
    if (rowCount >= 0 && actual != rowCount) {
      throw file.damaged("it holds " + actual + " rows, but the catalog counts " + rowCount);
    }
    byPath.put(key, start.layout);
    return start.layout;
  }
}
