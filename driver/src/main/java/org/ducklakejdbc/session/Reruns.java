package org.ducklakejdbc.session;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ducklakejdbc.lake.Lake;
import org.ducklakejdbc.lake.LakeSetting;
import org.ducklakejdbc.lake.LakeSettings;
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
      Supplier<Optional<Lake>> contested,
      LakeSettings settings,
      Supplier<T> attempt,
      BooleanSupplier mayRepeat,
      Runnable checkWanted) {
    long start = System.nanoTime();
    for (int attempts = 1; ; attempts++) {
      try {
        // From the third on, this JVM's other writers wait, so that a slow statement is not
        // starved.
        Lake lake = attempts < 3 ? null : contested.get().orElse(null);
        return lake == null ? attempt.get() : lake.withoutOtherCommits(attempt, checkWanted);
      } catch (LakeException failure) {
        if (failure.kind() != Kind.CONFLICT
            || !mayRepeat.getAsBoolean()
            || isLast(attempts, start, settings)) {
          throw failure;
        }
      }
      checkWanted.run();
      long end = System.nanoTime() + pauseNanos(attempts, settings);
      for (long left; (left = end - System.nanoTime()) > 0; checkWanted.run()) {
        LockSupport.parkNanos(Math.min(left, LONGEST_PAUSE_MICROS * 1000));
      }
    }
  }

  private static boolean isLast(int attempts, long start, LakeSettings settings) {
    return settings.isSet(LakeSetting.MAX_RETRY_COUNT)
        ? attempts > settings.number(LakeSetting.MAX_RETRY_COUNT)
        : attempts >= LEAST_ATTEMPTS && System.nanoTime() - start > LEAST_NANOS;
  }

  private static long pauseNanos(int attempts, LakeSettings settings) {
    if (settings.isSet(LakeSetting.RETRY_WAIT_MS) || settings.isSet(LakeSetting.RETRY_BACKOFF)) {
      double millis =
          settings.number(LakeSetting.RETRY_WAIT_MS)
              * Math.pow(settings.number(LakeSetting.RETRY_BACKOFF), attempts - 1);
      return (long) Math.min(millis * 1e6, (double) Duration.ofDays(1).toNanos());
    }
    // By the third the rival is another process, which a random pause gets out of step with.
    long longest = Math.min(LONGEST_PAUSE_MICROS, 250L << Math.min(attempts, 20));
    return attempts < 3 ? 0 : ThreadLocalRandom.current().nextLong(longest) * 1000;
  }
}
