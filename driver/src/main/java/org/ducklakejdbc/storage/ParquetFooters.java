package org.ducklakejdbc.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.jspecify.annotations.Nullable;

/** Finds out which columns a Parquet file has. Files never change, so each is asked once. */
public final class ParquetFooters {
  private static final int KEPT_FILES = 500_000;
  private static final int TRAILER_LENGTH = 8;
  private static final int USUAL_FOOTER_LENGTH = 4096;
  private static final int MAGIC = 0x31524150; // "PAR1"

  /** With its sizes, since a file that was added from outside may be replaced and added again. */
  private record Key(String path, @Nullable Long size, @Nullable Long footerSize) {}

  private final Cache<Key, FileLayout> byPath =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KEPT_FILES).build();
  private final Cache<List<FileLayout.Field>, FileLayout> shared =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(1_000).build();

  /** Also checks that the file is whole and, unless the count is negative, has that many rows. */
  public FileLayout layout(String path, StoredFile stored, long rowCount) {
    Key key = new Key(path, stored.size(), stored.footerSize());
    FileLayout known = byPath.getIfPresent(key);
    if (known != null) {
      return known;
    }
    if (stored.encrypted()) {
      throw LakeException.Kind.UNSUPPORTED.error(
          "The file " + path + " is encrypted, and this driver cannot read encrypted lakes");
    }
    Function<String, LakeException> damaged = reason -> LocalFiles.corrupt(path, reason);
    FileMetaData footer = parse(bytes(path, damaged), false, damaged);
    if (rowCount >= 0 && footer.getNum_rows() != rowCount) {
      throw damaged.apply(
          "it holds " + footer.getNum_rows() + " rows, but the catalog counts " + rowCount);
    }
    FileLayout layout =
        shared.get(
            ParquetSchema.columns(footer, damaged).stream().map(ParquetColumn::field).toList(),
            FileLayout::new);
    byPath.put(key, layout);
    return layout;
  }

  /**
   * A file's footer, without the trailer. {@code damaged} makes the error for a reason why there is
   * none.
   */
  static ByteBuffer bytes(String path, Function<String, LakeException> damaged) {
    ByteBuffer tail = LocalFiles.readTail(path, USUAL_FOOTER_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
    if (tail.limit() < TRAILER_LENGTH || tail.getInt(tail.limit() - 4) != MAGIC) {
      throw damaged.apply("it is truncated, or not a Parquet file");
    }
    int length = tail.getInt(tail.limit() - TRAILER_LENGTH) + TRAILER_LENGTH;
    if (length > tail.limit()) {
      tail = LocalFiles.readTail(path, length);
    }
    if (length <= TRAILER_LENGTH || length > tail.limit()) {
      throw damaged.apply("its footer is longer than the file");
    }
    return tail.slice(tail.limit() - length, length - TRAILER_LENGTH);
  }

  static FileMetaData parse(
      ByteBuffer footer, boolean withRowGroups, Function<String, LakeException> damaged) {
    try {
      return Util.readFileMetaData(
          new ByteArrayInputStream(footer.array(), footer.arrayOffset(), footer.limit()),
          !withRowGroups);
    } catch (IOException unreadable) {
      throw damaged.apply("its footer cannot be read");
    }
  }
}
