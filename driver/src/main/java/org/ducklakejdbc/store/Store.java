package org.ducklakejdbc.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A place that holds files, by their complete paths. Safe for many threads. Calls block, retry what
 * is worth it, and stop when their thread is interrupted; {@link Transfers} runs them so.
 */
public interface Store {
  /** A file, with a version that changes when it is replaced. */
  record Entry(String path, long size, Instant modified, String version) {}

  /** Takes the bytes of a read, in order and once each. */
  interface Sink {
    /** The position is that of the first of the bytes in the file. */
    void accept(long position, ByteBuffer bytes) throws IOException;
  }

  /** Reads exactly this range, or fails. */
  void read(String path, long offset, long length, Sink sink);

  /** The same, of this version of a file. */
  default void read(Entry file, long offset, long length, Sink sink) {
    read(file.path(), offset, length, sink);
  }

  Optional<Entry> describe(String path);

  /** The files, at any depth, whose paths start so, sorted by path. */
  List<Entry> list(String prefix);

  /** Copies a local file there, whole or not at all. */
  void put(Path file, String path);

  /** Removes those of the files that are there. */
  void delete(Collection<String> paths);

  /**
   * Tells apart servers and logins, so that what one has read is never given to another. Stays the
   * same across processes and as temporary keys are renewed, and gives away no secret.
   */
  String identity();
}
