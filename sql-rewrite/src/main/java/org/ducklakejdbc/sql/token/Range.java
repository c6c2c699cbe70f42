package org.ducklakejdbc.sql.token;

/** The tokens from one index up to, but without, another. */
public record Range(int from, int to) {
  public static Range of(int index) {
    return new Range(index, index + 1);
  }

  public boolean isEmpty() {
    return from >= to;
  }

  public int length() {
    return to - from;
  }

  public boolean contains(int index) {
    return from <= index && index < to;
  }

  public Range startingAt(int index) {
    return new Range(index, to);
  }

  public Range endingAt(int index) {
    return new Range(from, index);
  }
}
