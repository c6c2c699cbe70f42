package org.ducklakejdbc.clients.benchmark;

import java.util.Locale;

/** What is timed through each client. */
enum Task {
  CONNECT,
  BROWSE,
  SHORT_QUERY,
  FETCH,
  BATCH_INSERT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
