package org.ducklakejdbc.config;

import org.jspecify.annotations.Nullable;

/**
 * One option in a URL, decoded.
 *
 * @param value null if there is no "="
 * @param doubtful whether this may be the rest of a password that holds a separator
 */
record UrlOption(String name, @Nullable String value, boolean doubtful) {
  static UrlOption of(String name, String value) {
    return new UrlOption(name, value, false);
  }

  /** Whether a message may quote the name. */
  boolean nameIsSafe() {
    return !doubtful && value != null && name.matches("[\\w.-]+");
  }

  @Override
  public String toString() {
    return nameIsSafe() ? name : "an option";
  }
}
