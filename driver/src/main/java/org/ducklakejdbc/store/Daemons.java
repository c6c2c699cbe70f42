package org.ducklakejdbc.store;

import java.util.concurrent.ThreadFactory;

/** Threads that do not keep a JVM from ending. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
