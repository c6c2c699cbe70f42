package org.ducklakejdbc.jdbc;

/** Tells how far a connection's running statement is: {@code connection.unwrap(Progress.class)}. */
public interface Progress {
  /** The part that is done, from 0 to 1, or a negative number if unknown. Any thread may ask. */
  double progress();
}
