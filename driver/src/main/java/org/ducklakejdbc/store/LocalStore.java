package org.ducklakejdbc.store;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;

/** This machine's file systems. */
public enum LocalStore implements Store {
  INSTANCE;

  private static final int BUFFER_BYTES = 1 << 18;

  @Override
  public void read(String path, long offset, long length, Sink sink) {
    try (FileChannel file = FileChannel.open(StoredPath.local(path))) {
      ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, BUFFER_BYTES));
      for (long done = 0; done < length; done += bytes.limit()) {
        if (file.read(
                bytes.clear().limit((int) Math.min(length - done, bytes.capacity())), offset + done)
            < 0) {
          throw new EOFException("it is shorter than " + (offset + length) + " bytes");
        }
        sink.accept(offset + done, bytes.flip().duplicate());
      }
    } catch (IOException failure) {
      throw failed("read", path, failure);
    }
  }

  @Override
  public Optional<Entry> describe(String path) {
    try {
      return Optional.of(
          entry(path, Files.readAttributes(StoredPath.local(path), BasicFileAttributes.class)));
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    } catch (IOException failure) {
      throw failed("read", path, failure);
    }
  }

  private static Entry entry(String path, BasicFileAttributes file) {
    Instant modified = file.lastModifiedTime().toInstant();
    return new Entry(path, file.size(), modified, modified.toString());
  }

  /** Links are not followed. */
  @Override
  public List<Entry> list(String prefix) {
    List<Entry> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          StoredPath.local(prefix.substring(0, prefix.lastIndexOf('/') + 1)),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException();
              }
              String path = file.toString().replace(File.separatorChar, '/');
              if (attributes.isRegularFile() && path.startsWith(prefix)) {
                files.add(entry(path, attributes));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              // Writers rename and remove their files meanwhile.
              return failure instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, failure);
            }
          });
    } catch (IOException failure) {
      throw failed("list", prefix, failure);
    }
    files.sort(Comparator.comparing(Entry::path));
    return files;
  }

  @Override
  public void put(Path file, String path) {
    try {
      Files.copy(file, StoredPath.local(path), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException failure) {
      throw failed("write", path, failure);
    }
  }

  @Override
  public void delete(Collection<String> paths) {
    for (String path : paths) {
      try {
        Files.deleteIfExists(StoredPath.local(path));
      } catch (IOException failure) {
        throw failed("delete", path, failure);
      }
    }
  }

  @Override
  public String identity() {
    return "";
  }

  /** The error for what went wrong with a local file. */
  public static LakeException failed(String action, Object path, IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return Kind.MISSING_FILE.error(
          "The lake's file "
              + path
              + " does not exist. If the lake was moved, set data_path and override_data_path=true",
          failure);
    }
    Kind kind =
        failure instanceof AccessDeniedException
            ? Kind.ACCESS_DENIED
            : String.valueOf(failure.getMessage()).contains("No space left")
                ? Kind.DISK_FULL
                : Kind.IO;
    return kind.error("Cannot " + action + " " + path + ": " + failure, failure);
  }
}
