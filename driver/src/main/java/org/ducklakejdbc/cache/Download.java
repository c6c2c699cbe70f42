package org.ducklakejdbc.cache;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.ducklakejdbc.storage.Extract;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.store.LocalStore;
import org.ducklakejdbc.store.Store;

/**
 * One request, or one read of another copy, and where its bytes go in a new copy.
 *
 * @param parts in order, and perhaps with gaps that are read and dropped
 */
record Download(Origin origin, List<Extract.Chunk> parts, Copy target) {
  /** Reads exactly a range of one file. */
  interface Origin {
    void read(long offset, long length, Store.Sink sink);
  }

  /** Larger ranges are read by several requests side by side. */
  private static final long LONGEST = 8L << 20;

  /**
   * A gap is read if it is at most this fraction of its neighbours, which bounds the waste at a
   * sixth.
   */
  private static final int GAP_DIVISOR = 12;

  /** The fewest reads for some chunks, in any order. */
  static List<Download> of(Origin origin, List<Extract.Chunk> chunks, Copy target) {
    List<Download> downloads = new ArrayList<>();
    List<Extract.Chunk> parts = new ArrayList<>();
    for (Extract.Chunk chunk :
        chunks.stream().sorted(Comparator.comparingLong(Extract.Chunk::source)).toList()) {
      for (long done = 0; done < chunk.length(); done += LONGEST) {
        Extract.Chunk part =
            new Extract.Chunk(
                chunk.source() + done,
                Math.min(LONGEST, chunk.length() - done),
                chunk.target() + done);
        if (parts.isEmpty() || !joins(parts, part)) {
          parts = new ArrayList<>();
          downloads.add(new Download(origin, parts, target));
        }
        parts.add(part);
      }
    }
    return downloads;
  }

  private static boolean joins(List<Extract.Chunk> parts, Extract.Chunk next) {
    Extract.Chunk last = parts.get(parts.size() - 1);
    long gap = next.source() - endOf(last);
    return gap >= 0
        && gap <= (last.length() + next.length()) / GAP_DIVISOR
        && endOf(next) - parts.get(0).source() <= LONGEST;
  }

  private static long endOf(Extract.Chunk chunk) {
    return chunk.source() + chunk.length();
  }

  void run() {
    long start = parts.get(0).source();
    try (FileChannel file = FileChannel.open(target.file, StandardOpenOption.WRITE)) {
      Deque<Extract.Chunk> left = new ArrayDeque<>(parts);
      origin.read(
          start,
          endOf(left.getLast()) - start,
          (position, bytes) -> {
            long end = position + bytes.remaining();
            while (!left.isEmpty() && left.getFirst().source() < end) {
              Extract.Chunk part = left.getFirst();
              long from = Math.max(position, part.source());
              long to = Math.min(end, endOf(part));
              LocalFiles.write(
                  file,
                  part.target() + from - part.source(),
                  bytes.slice(bytes.position() + (int) (from - position), (int) (to - from)));
              if (to < endOf(part)) {
                break;
              }
              left.removeFirst();
            }
          });
      if (!left.isEmpty()) {
        throw new EOFException("the answer was too short");
      }
    } catch (IOException failure) {
      throw LocalStore.failed("write the cache's file", target.path, failure);
    }
  }
}
