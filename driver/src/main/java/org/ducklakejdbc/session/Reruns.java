package org.ducklakejdbc.session;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ducklakejdbc.lake.Lake;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Runs an auto-commit statement again when another transaction's change has stopped it. */
final class Reruns {
  private static final int LEAST_ATTEMPTS = 10;
  private static final long LEAST_NANOS = Duration.ofSeconds(30).toNanos();
  private static final long LONGEST_PAUSE_MICROS = 100_000;

  private Reruns() {}

  /** {@code checkWanted} throws once the statement is cancelled. */
  static <T> T run(
      Lake lake, Supplier<T> attempt, BooleanSupplier mayRepeat, Runnable checkWanted) {
    long start = System.nanoTime();
    for (int attempts = 1; ; attempts++) {
      try {
        // From the third on, this JVM's other writers wait, so that a slow statement is not
        // starved.
        return attempts < 3 ? attempt.get() : lake.withoutOtherCommits(attempt, checkWanted);
      } catch (LakeException failure) {
        if (failure.kind() != Kind.CONFLICT
            || !mayRepeat.getAsBoolean()
            || (attempts >= LEAST_ATTEMPTS && System.nanoTime() - start > LEAST_NANOS)) {
          throw failure;
        }
      }
      checkWanted.run();
      if (attempts >= 3) {
        // The rival is another process, which a random pause gets out of step with.
        long longest = Math.min(LONGEST_PAUSE_MICROS, 250L << Math.min(attempts, 20));
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longest) * 1000);
      }
    }
  }
}
