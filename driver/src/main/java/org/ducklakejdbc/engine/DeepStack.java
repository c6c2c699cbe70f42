package org.ducklakejdbc.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * The engine parses and binds by recursion on the caller's stack, and an overflow there ends the
 * process. Within its own depth limit it can need several times the stack that a Java thread has.
 */
final class DeepStack {
  /** Shorter SQL cannot nest deeply enough, and is not worth a thread. */
  private static final int LONGEST_SHALLOW_SQL = 500;

  /** Only the pages that are touched take memory. */
  private static final long STACK_BYTES = 256L << 20;

  private DeepStack() {}

  static <T> T run(String sql, Supplier<T> work) {
    if (sql.length() <= LONGEST_SHALLOW_SQL) {
      return work.get();
    }
    try {
      return CompletableFuture.supplyAsync(
              work, task -> new Thread(null, task, "ducklake-statement", STACK_BYTES).start())
          .join();
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
    }
  }
}
