package org.ducklakejdbc.engine;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.ducklakejdbc.metadata.LakeException;
import org.jspecify.annotations.Nullable;

/** The batches of one result: from the engine until it is needed for more, then from a spool. */
final class Feed {
  private final Object lock;
  private final Runnable onDone;
  private @Nullable Cursor cursor;
  private @Nullable Spool spool;
  private @Nullable RuntimeException failure;
  UnaryOperator<LakeException> onFailure = UnaryOperator.identity();

  /**
   * Takes over a cursor.
   *
   * @param lock held by whoever uses the cursor's connection
   * @param onDone runs once, when the engine is finished with the statement
   */
  Feed(Cursor cursor, Object lock, Runnable onDone) {
    this.cursor = cursor;
    this.lock = lock;
    this.onDone = onDone;
  }

  /** The next rows, or null after the last. Once it has failed it always fails. */
  @Nullable Batch next() {
    synchronized (lock) {
      if (failure != null) {
        throw failure;
      }
      try {
        Batch batch = cursor != null ? cursor.next() : spool != null ? spool.next() : null;
        if (batch == null) {
          close();
        }
        return batch;
      } catch (RuntimeException e) {
        RuntimeException shown = e instanceof LakeException known ? onFailure.apply(known) : e;
        abandon(shown);
        throw shown;
      } catch (Error e) {
        abandon(lost(e));
        throw e;
      }
    }
  }

  /** Frees the connection for another statement. */
  void spool(Path folder) {
    synchronized (lock) {
      try {
        if (cursor != null) {
          spool = new Spool(cursor, folder);
          releaseCursor();
        }
      } catch (RuntimeException | Error e) {
        abandon(lost(e));
        throw e;
      }
    }
  }

  /** Throws the error, if any, at which the spooled rows end. */
  void checkSpooled() {
    synchronized (lock) {
      if (spool != null) {
        spool.checkComplete();
      }
    }
  }

  private static RuntimeException lost(Throwable cause) {
    return new IllegalStateException("Rows of this result were lost: " + cause, cause);
  }

  boolean isOpen() {
    synchronized (lock) {
      return cursor != null || spool != null;
    }
  }

  /** Closes it so that reading on is an error, not the end of the rows. */
  void abandon(RuntimeException reason) {
    synchronized (lock) {
      if (isOpen()) {
        failure = reason;
        close();
      }
    }
  }

  void close() {
    synchronized (lock) {
      if (spool != null) {
        spool.close();
        spool = null;
      }
      releaseCursor();
    }
  }

  private void releaseCursor() {
    Cursor released = cursor;
    cursor = null;
    if (released != null) {
      try {
        released.close();
      } finally {
        onDone.run();
      }
    }
  }
}
