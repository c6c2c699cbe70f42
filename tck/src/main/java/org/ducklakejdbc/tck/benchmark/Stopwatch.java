package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;

/** Times work that checks its own result. */
final class Stopwatch {
  /** Rounds count from 0. */
  interface Work {
    void run(int round) throws IOException, SQLException;
  }

  private Stopwatch() {}

  static double once(Work work) throws IOException, SQLException {
    return median(1, work);
  }

  /** In milliseconds. */
  static double median(int rounds, Work work) throws IOException, SQLException {
    double[] times = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      long start = System.nanoTime();
      work.run(round);
      times[round] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(times);
    return times[rounds / 2];
  }

  static void check(String what, Object found, Object expected) {
    if (!found.equals(expected)) {
      throw new IllegalStateException(what + " gave " + found + " instead of " + expected);
    }
  }
}
