package org.ducklakejdbc.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A private folder of this process, made when it is first needed. It is removed on close or, after
 * a crash, by the next process that makes one beside it.
 */
public final class WorkFolder implements AutoCloseable {
  private static final String PREFIX = "ducklake-work-";
  private static final String OWN_PREFIX =
      PREFIX
          + ProcessHandle.current().pid()
          + "-"
          + ManagementFactory.getRuntimeMXBean().getStartTime()
          + "-";
  private static final String LOCK = "lock";

  private static final String FILES = "files";

  private final Path path;
  private final String option;
  private @Nullable FileChannel lock;
  private boolean closed;

  /** The option is the one that names the parent. */
  public WorkFolder(Path parent, String option) {
    this.option = option;
    this.path = parent.toAbsolutePath().resolve(OWN_PREFIX + UUID.randomUUID());
  }

  /** Where it is or will be, ending in a slash. */
  public String location() {
    return LocalFiles.slashed(path) + "/";
  }

  /**
   * Returns the folder in it for files, which is made if it is missing, also when someone has
   * emptied the parent.
   */
  public synchronized Path open() {
    if (closed) {
      throw Kind.CLOSED.error("The connection is closed");
    }
    if (lock == null || !Files.isDirectory(path.resolve(FILES))) {
      try {
        unlock();
        Files.createDirectories(path.getParent());
        LocalFiles.createPrivateFolder(path);

        // Under its name only once it is locked, or another process might take it for a dead one's.
        lock =
            FileChannel.open(
                path.resolve("new-" + LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        lock.lock();
        Files.move(
            path.resolve("new-" + LOCK), path.resolve(LOCK), StandardCopyOption.REPLACE_EXISTING);
        LocalFiles.createPrivateFolder(path.resolve(FILES));
      } catch (IOException failure) {
        throw Kind.IO.error(
            "Cannot create a private folder in "
                + path.getParent()
                + ": "
                + failure
                + ". Set "
                + option
                + " to another folder",
            failure);
      }
      removeAbandoned();
    }
    return path.resolve(FILES);
  }

  /** Closing any channel on a file drops the process's lock on it, so our own are never probed. */
  private void removeAbandoned() {
    for (File other :
        requireNonNullElse(
            path.resolveSibling(".")
                .toFile()
                .listFiles(
                    (folder, name) -> name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX)),
            new File[0])) {
      if (isAbandoned(other.toPath())) {
        LocalFiles.discardTree(other.toPath());
      }
    }
  }

  private static boolean isAbandoned(Path folder) {
    try (FileChannel file =
        FileChannel.open(
            folder.resolve(LOCK), StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      return file.tryLock() != null;
    } catch (IOException | OverlappingFileLockException anothers) {
      return false;
    }
  }

  private void unlock() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (lock != null) {
      try {
        unlock();
      } catch (IOException alreadyGone) {
        // Nothing was written to it.
      }
      LocalFiles.discardTree(path);
    }
  }
}
