package org.ducklakejdbc.tck.benchmark;

import java.time.Duration;

/** Some writers of one-row inserts. */
interface WriterGroup extends AutoCloseable {
  void begin(Duration duration);

  /** Waits until the writers have stopped, and returns how many commits they made. */
  long await();

  @Override
  void close();
}
