package org.ducklakejdbc.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Copies remote files to this machine, side by side, each in the version that was listed. */
public final class Downloads {
  /** One file to copy, to a path that does not exist yet. */
  public record Job(RemoteStore store, Store.Entry file, Path target) {}

  private record Piece(Job job, long offset, long length) {}

  /** So much of a file's end comes with its footer. */
  public static final int TAIL_BYTES = 64 << 10;

  private static final long PIECE_BYTES = 16 << 20;

  private static final int AFTER_FOOTER_BYTES = 8;

  private Downloads() {}

  public static void whole(List<Job> jobs, Runnable check) {
    List<Piece> pieces = new ArrayList<>();
    for (Job job : jobs) {
      create(job);
      long size = job.file().size();
      // A web server may ignore ranges, and send everything for each piece.
      long step = job.store() instanceof S3Store ? PIECE_BYTES : size;
      for (long offset = 0; offset < size; offset += step) {
        pieces.add(new Piece(job, offset, Math.min(step, size - offset)));
      }
    }
    Transfers.each(pieces, Downloads::copy, check);
    for (Job job : jobs) {
      job.target().toFile().setLastModified(Math.max(0, job.file().modified().toEpochMilli()));
    }
  }

  /** Copies only the footers of Parquet files. No rows may be read from such a copy. */
  public static void footers(List<Job> jobs, Runnable check) {
    jobs.forEach(Downloads::create);
    Transfers.each(jobs, Downloads::copyFooter, check);
  }

  private static void copyFooter(Job job) {
    long size = job.file().size();
    long tail = Math.max(0, size - TAIL_BYTES);
    copy(new Piece(job, tail, size - tail));
    if (tail > 0) {
      ByteBuffer length = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      withCopy(job, file -> file.read(length, size - AFTER_FOOTER_BYTES));
      long start = size - AFTER_FOOTER_BYTES - length.getInt(0);
      if (start >= 0 && start < tail) {
        copy(new Piece(job, start, tail - start));
      }
    }
  }

  private static void create(Job job) {
    try {
      Files.createDirectories(job.target().getParent());
      FileChannel.open(
              job.target(),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.WRITE,
              StandardOpenOption.SPARSE)
          .close();
    } catch (IOException failure) {
      throw cannotCopy(job, failure);
    }
  }

  private static void copy(Piece piece) {
    Job job = piece.job();
    withCopy(
        job,
        file ->
            job.store()
                .read(
                    job.file(),
                    piece.offset(),
                    piece.length(),
                    (position, bytes) -> {
                      for (long at = position; bytes.hasRemaining(); ) {
                        at += file.write(bytes, at);
                      }
                    }));
  }

  private interface Work {
    void on(FileChannel file) throws IOException;
  }

  private static void withCopy(Job job, Work work) {
    try (FileChannel file =
        FileChannel.open(job.target(), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      work.on(file);
    } catch (IOException failure) {
      throw cannotCopy(job, failure);
    }
  }

  private static LakeException cannotCopy(Job job, IOException failure) {
    return Kind.IO.error(
        "Cannot make a local copy of " + job.store().shown(job.file().path()) + ": " + failure,
        failure);
  }
}
