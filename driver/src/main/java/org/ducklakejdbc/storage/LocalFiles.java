package org.ducklakejdbc.storage;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;

/** Data and delete files on a local file system, by the complete paths that a catalog gives. */
public final class LocalFiles {
  private LocalFiles() {}

  /** The last bytes of a file: {@code length} of them, or all if it is shorter. */
  static ByteBuffer readTail(String path, int length) {
    try (FileChannel file = FileChannel.open(StoredPath.local(path))) {
      long size = file.size();
      ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, size));
      while (bytes.hasRemaining()) {
        if (file.read(bytes, size - bytes.remaining()) < 0) {
          throw corrupt(path, "it shrank while it was read");
        }
      }
      return bytes.flip();
    } catch (IOException failure) {
      throw failed("read", path, failure);
    }
  }

  public static void createFolder(String folder) {
    try {
      Path path = StoredPath.local(folder);
      if (!Files.isDirectory(path)) {
        Path parent = requireNonNull(path.getParent());
        createFolder(parent.toString());
        Files.createDirectories(path);
        syncFolder(parent);
      }
    } catch (IOException failure) {
      throw failed("create the folder", folder, failure);
    }
  }

  public static void write(String path, byte[] bytes) {
    try {
      Files.write(StoredPath.local(path), bytes, StandardOpenOption.CREATE_NEW);
    } catch (IOException failure) {
      throw failed("write", path, failure);
    }
  }

  /** Renames a new file, making any folders on its way. */
  public static void move(String from, String to) {
    createFolder(to.substring(0, to.lastIndexOf('/')));
    try {
      Files.move(StoredPath.local(from), StoredPath.local(to));
    } catch (IOException failure) {
      throw failed("write", to, failure);
    }
  }

  /** Makes new files, and their names, survive a power cut. */
  public static void sync(Collection<String> paths) {
    for (String path : paths) {
      try (FileChannel file = FileChannel.open(StoredPath.local(path), StandardOpenOption.WRITE)) {
        file.force(true);
      } catch (IOException failure) {
        throw failed("write", path, failure);
      }
    }
    paths.stream()
        .map(path -> StoredPath.local(path).getParent())
        .distinct()
        .forEach(LocalFiles::syncFolder);
  }

  private static void syncFolder(Path folder) {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException unsupported) {
      // Windows cannot open a folder, and journals its names by itself.
    }
  }

  public static void checkExists(String path) {
    if (!Files.exists(StoredPath.local(path))) {
      throw Kind.MISSING_FILE.error(
          "The new file " + path + " was removed before it could be committed");
    }
  }

  /**
   * Removes a file that no snapshot names. One that stays is only an orphan, so nothing is thrown.
   */
  public static void discard(String path) {
    new File(path).delete();
  }

  /** Removes a file, if it is still there. */
  public static void delete(String path) {
    try {
      Files.deleteIfExists(StoredPath.local(path));
    } catch (IOException failure) {
      throw failed("delete", path, failure);
    }
  }

  /** The path without links or dots, as far as it exists. */
  public static Path real(String path) {
    Path absolute = StoredPath.local(path).toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path parent = absolute.getParent();
      return parent == null
          ? absolute
          : real(parent.toString()).resolve(absolute.getFileName()).normalize();
    }
  }

  /** The plain files below a folder, with their times of change. Links are not followed. */
  public static Map<Path, Instant> list(Path folder, Runnable check) {
    Map<Path, Instant> files = new TreeMap<>();
    try {
      Files.walkFileTree(
          folder,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              check.run();
              if (attributes.isRegularFile()) {
                files.put(file, attributes.lastModifiedTime().toInstant());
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
      throw failed("list", folder.toString(), failure);
    }
    return files;
  }

  /** Discards the files in a folder whose names start so. */
  public static void discardAll(String folder, String prefix) {
    try (Stream<Path> files = Files.list(StoredPath.local(folder))) {
      files
          .filter(file -> file.getFileName().toString().startsWith(prefix))
          .forEach(file -> discard(file.toString()));
    } catch (IOException | UncheckedIOException orphaned) {
      // As in discard.
    }
  }

  static LakeException corrupt(String path, String reason) {
    return Kind.CORRUPT.error("The lake's file " + path + " is damaged: " + reason);
  }

  private static LakeException failed(String action, String path, IOException failure) {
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
