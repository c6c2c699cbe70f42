package org.ducklakejdbc.jdbc;

import java.util.function.DoubleSupplier;

/**
 * Tells how far a connection's running statement is: {@code connection.unwrap(Progress.class)}. A
 * client that is not compiled against the driver unwraps {@link DoubleSupplier} instead.
 */
public interface Progress extends DoubleSupplier {
  /** The part that is done, from 0 to 1, or a negative number if unknown. Any thread may ask. */
  double progress();

  @Override
  default double getAsDouble() {
    return progress();
  }
}
