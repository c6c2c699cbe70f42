package org.ducklakejdbc.jdbc;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement, from the call to its last row, and the means to stop it.
 *
 * <p>A timeout counts the time that the caller waits in the driver, not the time that it spends on
 * the rows. That time is sampled, so that fetching a row reads no clock and takes no lock.
 */
final class Execution {
  private static final int SAMPLES = 20;
  private static final long REPEAT_MILLIS = 20;

  private final SessionGate gate;
  private final int timeoutSeconds;
  private final AtomicBoolean callerWaits = new AtomicBoolean();
  private volatile @Nullable Kind stoppedBy;
  private @Nullable Future<?> nextTask;
  private boolean finished;

  /** Starts the clock, unless the timeout is 0. */
  Execution(SessionGate gate, int timeoutSeconds) {
    this.gate = gate;
    this.timeoutSeconds = timeoutSeconds;
    if (timeoutSeconds > 0) {
      sampleLater(SAMPLES);
    }
  }

  <T> T call(Function<Session, T> work) {
    callerWaits.set(true);
    try {
      return gate.call(this, work);
    } catch (LakeException e) {
      throw explained(e);
    } finally {
      callerWaits.set(false);
    }
  }

  boolean fetch(Rows rows) {
    callerWaits.setRelease(true);
    try {
      checkNotStopped();
      return rows.next();
    } catch (LakeException e) {
      if (stoppedBy != null) {
        rows.close();
      }
      throw explained(e);
    } finally {
      callerWaits.setRelease(false);
    }
  }

  void checkNotStopped() {
    Kind reason = stoppedBy;
    if (reason != null) {
      throw stopped(reason);
    }
  }

  /** The engine reports every stop as an interrupt. */
  private LakeException explained(LakeException failure) {
    Kind reason = stoppedBy;
    return reason != null && failure.kind() == Kind.CANCELLED ? stopped(reason) : failure;
  }

  private LakeException stopped(Kind reason) {
    return reason.error(
        reason == Kind.TIMED_OUT
            ? "The statement took longer than its timeout of " + timeoutSeconds + " s."
            : "The statement was cancelled.");
  }

  void cancel() {
    stop(Kind.CANCELLED);
  }

  /** Ends the timeout; a call that is still in progress on another thread is cancelled. */
  synchronized void finish() {
    if (callerWaits.get()) {
      cancel();
    } else if (nextTask != null) {
      nextTask.cancel(false);
    }
    finished = true;
  }

  private synchronized void stop(Kind reason) {
    if (stoppedBy == null && !finished) {
      stoppedBy = reason;
      interrupt();
    }
  }

  /** The engine forgets an interrupt that comes just before it starts, so this insists. */
  private synchronized void interrupt() {
    gate.interrupt(this);
    later(
        () -> {
          if (callerWaits.get()) {
            interrupt();
          }
        },
        REPEAT_MILLIS);
  }

  private synchronized void sampleLater(int samplesLeft) {
    if (samplesLeft == 0) {
      stop(Kind.TIMED_OUT);
    } else if (stoppedBy == null && !finished) {
      later(
          () -> sampleLater(callerWaits.get() ? samplesLeft - 1 : samplesLeft),
          timeoutSeconds * 1000L / SAMPLES);
    }
  }

  private void later(Runnable task, long millis) {
    if (nextTask != null) {
      nextTask.cancel(false);
    }
    nextTask = gate.schedule(task, millis);
  }
}
