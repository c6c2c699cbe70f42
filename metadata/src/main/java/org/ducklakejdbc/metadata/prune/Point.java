package org.ducklakejdbc.metadata.prune;

import java.math.BigDecimal;

/** A place in the order of a type's values. Only points of one type are compared. */
sealed interface Point extends Comparable<Point> {
  /** A number, or a time in seconds. */
  record Numeric(BigDecimal value) implements Point {
    @Override
    public int compareTo(Point other) {
      return value.compareTo(((Numeric) other).value);
    }
  }

  /** A string, in the order of its UTF-8 bytes, which is that of code points and not Java's. */
  record Text(String value) implements Point {
    @Override
    public int compareTo(Point other) {
      String theirs = ((Text) other).value;
      int shared = Math.min(value.length(), theirs.length());
      for (int i = 0; i < shared; i++) {
        if (value.charAt(i) != theirs.charAt(i)) {
          return Integer.compare(value.codePointAt(i), theirs.codePointAt(i));
        }
      }
      return Integer.compare(value.length(), theirs.length());
    }
  }
}
