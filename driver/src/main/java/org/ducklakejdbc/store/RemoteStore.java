package org.ducklakejdbc.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;

/** A store across a network. It reads ranges alike from every kind of server. */
public abstract sealed class RemoteStore implements Store permits S3Store, HttpStore {
  static final int BUFFER_BYTES = 64 << 10;

  RemoteStore() {}

  /** One attempt at a range, given as HTTP's header. It throws a {@link Failure} for an error. */
  abstract Answer open(String path, String range);

  abstract void close();

  /** The path as messages give it. */
  public String shown(String path) {
    return path;
  }

  /** Throws if no file can be written here, whoever asks. */
  public abstract void checkWritable(String path);

  @Override
  public final void read(String path, long offset, long length, Sink sink) {
    new Reading(path, null, offset, length, sink).run();
  }

  /** Reads a range of this version of a file, and fails if it has been replaced. */
  @Override
  public final void read(Entry file, long offset, long length, Sink sink) {
    new Reading(file.path(), file, offset, length, sink).run();
  }

  private static Failure replaced() {
    return Failure.lasting(Kind.IO, "it was replaced while it was being read");
  }

  static Failure tooShort() {
    return Failure.lasting(Kind.CORRUPT, "it is shorter than expected");
  }

  /** A read that goes on where it was cut, if the file is still the same. */
  private final class Reading {
    private final String path;

    /** Negative if unknown. */
    private final long size;

    private final long offset;
    private final long end;
    private final Sink sink;
    private final Retries retries;
    private @Nullable String version;
    private long position;

    Reading(String path, @Nullable Entry known, long offset, long length, Sink sink) {
      this.path = path;
      this.version = known == null ? null : known.version();
      this.size = known == null ? -1 : known.size();
      this.offset = offset;
      this.end = offset + length;
      this.sink = sink;
      this.retries = new Retries("read " + shown(path));
      this.position = offset;
    }

    void run() {
      if (position < end) {
        retries.call(this::attempt);
      }
    }

    private boolean attempt() {
      long before = position;
      try (Answer answer = open(path, "bytes=" + position + "-" + (end - 1))) {
        check(answer);
        copy(answer);
        return true;
      } finally {
        if (position - before >= BUFFER_BYTES) {
          retries.madeHeadway();
        }
      }
    }

    private void check(Answer answer) {
      if ((version != null && !version.equals(answer.version()))
          || (size >= 0 && answer.size() > size)) {
        throw replaced();
      } else if (position > offset && answer.version().isEmpty()) {
        throw Failure.lasting(
            Kind.IO, "the transfer was cut, and the server gives no ETag by which to resume it");
      } else if (answer.size() >= 0 && answer.size() < end) {
        throw tooShort();
      } else if (answer.start() > position) {
        throw Failure.passing("the server sent another range than was asked for");
      }
    }

    private void copy(Answer answer) {
      byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, end - answer.start())];
      for (long at = answer.start(); at < end; ) {
        int count = answer.read(buffer, (at < position ? position : end) - at);
        if (count < 0) {
          throw Failure.passing("the server's answer ended early");
        } else if (at == position) {
          version = version == null ? answer.version() : version;
          deliver(ByteBuffer.wrap(buffer, 0, count));
          position += count;
        }
        at += count;
      }
      // A server that gives neither versions nor sizes shows only so that the file has grown.
      if (end == size && answer.size() < 0 && answer.read(buffer, 1) >= 0) {
        throw replaced();
      }
    }

    private void deliver(ByteBuffer bytes) {
      try {
        sink.accept(position, bytes);
      } catch (IOException failure) {
        boolean full = String.valueOf(failure.getMessage()).contains("No space left");
        throw Failure.lasting(
            full ? Kind.DISK_FULL : Kind.IO, "its local copy cannot be written: " + failure);
      }
    }
  }
}
