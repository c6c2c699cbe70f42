package org.ducklakejdbc.storage;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.metadata.EncryptionKey;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.store.LocalStore;

/** Encrypts a file that the engine wrote, which cannot do so itself without an extension. */
public final class ParquetEncryptor {
  private final ModuleCipher cipher;
  private final FileChannel source;
  private final OutputStream target;
  private long position;

  private ParquetEncryptor(ModuleCipher cipher, FileChannel source, OutputStream target) {
    this.cipher = cipher;
    this.source = source;
    this.target = target;
  }

  /** Writes a new file under a new key, and returns what the catalog is to say of it. */
  public static StoredFile encrypt(
      String clear, String encrypted, StoredPath path, Runnable check) {
    EncryptionKey key = EncryptionKey.random();
    Footer original =
        Footer.read(
            Footer.Tail.ofLocal(clear), null, true, reason -> LocalFiles.corrupt(clear, reason));
    FileMetaData footer = original.metadata().deepCopy();
    if (footer.getRow_groupsSize() > Short.MAX_VALUE) {
      throw Kind.TOO_COMPLEX.error(
          "An encrypted file can have at most "
              + Short.MAX_VALUE
              + " row groups. Lower target_file_size, or raise parquet_row_group_size");
    }
    try (FileChannel source = FileChannel.open(StoredPath.local(clear));
        OutputStream target =
            new BufferedOutputStream(
                Files.newOutputStream(
                    StoredPath.local(encrypted), StandardOpenOption.CREATE_NEW))) {
      ParquetEncryptor encryptor =
          new ParquetEncryptor(
              ModuleCipher.forNewFile(key, OwnerMark.read(original)), source, target);
      long footerSize = encryptor.file(footer, check);
      return new StoredFile(path, encryptor.position, footerSize, key);
    } catch (IOException failure) {
      throw LocalStore.failed("write", encrypted, failure);
    }
  }

  private long file(FileMetaData footer, Runnable check) throws IOException {
    write(Footer.start(true));
    short ordinal = 0;
    for (RowGroup group : footer.getRow_groups()) {
      check.run();
      group.setFile_offset(position).setOrdinal(ordinal++);
      for (ColumnChunk chunk : group.getColumns()) {
        chunk(chunk);
      }
      group.setTotal_compressed_size(position - group.getFile_offset());
    }
    byte[] end =
        Footer.encode(
            footer.setEncryption_algorithm(cipher.description().getEncryption_algorithm()), cipher);
    write(end);
    return (long) end.length - Footer.TRAILER_LENGTH;
  }

  private void chunk(ColumnChunk chunk) throws IOException {
    long start = position;
    long firstDataPage = start;
    long from = Footer.startOf(chunk.getMeta_data());
    InputStream pages = Channels.newInputStream(source.position(from));
    while (source.position() < from + chunk.getMeta_data().getTotal_compressed_size()) {
      PageHeader header = Util.readPageHeader(pages);
      ByteArrayOutputStream headerBytes = new ByteArrayOutputStream();
      Util.writePageHeader(header, headerBytes);
      write(cipher.seal(headerBytes.toByteArray()));
      write(cipher.seal(pages.readNBytes(header.getCompressed_page_size())));

      firstDataPage = header.getType() == PageType.DICTIONARY_PAGE ? position : firstDataPage;
    }
    Footer.place(chunk, start, firstDataPage, position - start);
  }

  private void write(byte[] bytes) throws IOException {
    target.write(bytes);
    position += bytes.length;
  }
}
