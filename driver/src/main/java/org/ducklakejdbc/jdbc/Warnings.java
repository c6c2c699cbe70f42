package org.ducklakejdbc.jdbc;

import java.sql.SQLWarning;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A connection's warnings. Each is kept once, so they stay few if nobody clears them. */
final class Warnings {
  private static final String WARNING_STATE = "01000";

  private final Set<String> messages = new LinkedHashSet<>();

  synchronized void add(String message) {
    messages.add(message);
  }

  synchronized void clear() {
    messages.clear();
  }

  synchronized @Nullable SQLWarning chain() {
    SQLWarning first = null;
    for (String message : messages) {
      SQLWarning warning = new SQLWarning(message, WARNING_STATE);
      if (first == null) {
        first = warning;
      } else {
        first.setNextWarning(warning);
      }
    }
    return first;
  }
}
