package org.ducklakejdbc.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.sql.scan.FileLayout;

/** Finds out which columns a Parquet file has. Files never change, so each is asked once. */
public final class ParquetFooters {
  private static final int KEPT_FILES = 500_000;
  private static final int TRAILER_LENGTH = 8;
  private static final int USUAL_FOOTER_LENGTH = 4096;
  private static final int MAGIC = 0x31524150; // "PAR1"

  private final Cache<String, FileLayout> byPath =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KEPT_FILES).build();
  private final Cache<List<FileLayout.Field>, FileLayout> shared =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(1_000).build();

  /** Also checks that the file is whole and, unless the count is negative, has that many rows. */
  public FileLayout layout(String path, StoredFile stored, long rowCount) {
    FileLayout known = byPath.getIfPresent(path);
    if (known != null) {
      return known;
    }
    FileMetaData footer = read(path, stored);
    if (rowCount >= 0 && footer.getNum_rows() != rowCount) {
      throw LocalFiles.corrupt(
          path, "it holds " + footer.getNum_rows() + " rows, but the catalog counts " + rowCount);
    }
    FileLayout layout = shared.get(ParquetSchema.fields(footer.getSchema(), path), FileLayout::new);
    byPath.put(path, layout);
    return layout;
  }

  private static FileMetaData read(String path, StoredFile stored) {
    if (stored.encrypted()) {
      throw LakeException.Kind.UNSUPPORTED.error(
          "The file " + path + " is encrypted, and this driver cannot read encrypted lakes");
    }
    ByteBuffer tail = LocalFiles.readTail(path, USUAL_FOOTER_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
    if (tail.limit() < TRAILER_LENGTH || tail.getInt(tail.limit() - 4) != MAGIC) {
      throw LocalFiles.corrupt(path, "it is truncated, or not a Parquet file");
    }
    int length = tail.getInt(tail.limit() - TRAILER_LENGTH) + TRAILER_LENGTH;
    if (length > tail.limit()) {
      tail = LocalFiles.readTail(path, length);
    }
    if (length <= TRAILER_LENGTH || length > tail.limit()) {
      throw LocalFiles.corrupt(path, "its footer is longer than the file");
    }
    try {
      return Util.readFileMetaData(
          new ByteArrayInputStream(
              tail.array(), tail.arrayOffset() + tail.limit() - length, length),
          true);
    } catch (IOException unreadable) {
      throw LocalFiles.corrupt(path, "its footer cannot be read");
    }
  }
}
