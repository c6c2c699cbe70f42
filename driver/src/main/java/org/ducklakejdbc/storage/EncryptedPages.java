package org.ducklakejdbc.storage;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.metadata.EncryptionKey;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.store.LocalStore;
import org.ducklakejdbc.store.Store;

/**
 * Checks the lengths of an encrypted file's modules. Tags do not cover those, and the engine shuts
 * down for all its connections when one is wrong. It checks the pages' own tags as it reads them.
 */
public final class EncryptedPages {
  private static final int KEPT_FILES = 100_000;
  private static final int LONGEST_HEADER = 16 << 20;

  private final Cache<Store.Entry, Boolean> sound =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KEPT_FILES).build();

  /**
   * Does nothing for a clear file. {@code local} is where the file, or an extract of it, can be
   * read.
   */
  public void check(Located file, String local) {
    EncryptionKey key = file.stored().key();
    if (key == null) {
      return;
    }
    Store.Entry version = LocalStore.INSTANCE.describe(local).orElse(null);
    if (version != null && sound.getIfPresent(version) != null) {
      return;
    }
    Footer footer = Footer.read(Footer.Tail.ofLocal(local), key, true, file::damaged);
    try (FileChannel bytes = FileChannel.open(StoredPath.local(local))) {
      // No tag covers the start of the file, or that of its footer.
      byte[] description = requireNonNull(footer.cipher()).descriptionBytes();
      if (!Arrays.equals(read(bytes, 0, footer.start().length).array(), footer.start())
          || !Arrays.equals(
              read(
                      bytes,
                      bytes.size() - Footer.TRAILER_LENGTH - footer.length(),
                      description.length)
                  .array(),
              description)
          || (OwnerMark.read(footer).isPresent()
              && !OwnerMark.read(footer)
                  .equals(OwnerMark.read(requireNonNull(footer.cipher()).description())))) {
        throw new EOFException();
      }
      for (RowGroup group : footer.metadata().getRow_groups()) {
        for (ColumnChunk chunk : group.getColumns()) {
          if (chunk.getMeta_data().getTotal_compressed_size() > Extract.ZEROS) {
            checkChunk(bytes, chunk.getMeta_data(), requireNonNull(footer.cipher()));
          }
        }
      }
    } catch (GeneralSecurityException | EOFException altered) {
      throw file.damaged("it has been altered");
    } catch (IOException failure) {
      throw LocalStore.failed("read", file.path(), failure);
    }
    sound.put(requireNonNull(version), true);
  }

  private static void checkChunk(FileChannel file, ColumnMetaData chunk, ModuleCipher cipher)
      throws IOException, GeneralSecurityException {
    long position = Footer.startOf(chunk);
    long end = position + chunk.getTotal_compressed_size();
    while (position < end) {
      long header = moduleLength(file, position);
      if (header > Math.min(LONGEST_HEADER, end - position)) {
        throw new EOFException();
      }
      long page = moduleLength(file, position + header);
      // With additional data, a header's context depends on the kind of page that it is yet to
      // name.
      if (!cipher.hasContext()) {
        PageHeader clear =
            Util.readPageHeader(
                new ByteArrayInputStream(cipher.open(read(file, position, (int) header).array())));
        if (page != clear.getCompressed_page_size() + (long) ModuleCipher.OVERHEAD) {
          throw new EOFException();
        }
      }
      position += header + page;
    }
    if (position != end) {
      throw new EOFException();
    }
  }

  private static long moduleLength(FileChannel file, long position) throws IOException {
    return ModuleCipher.LENGTH_BYTES
        + Integer.toUnsignedLong(
            read(file, position, ModuleCipher.LENGTH_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt(0));
  }

  private static ByteBuffer read(FileChannel file, long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }
}
