package org.ducklakejdbc.cli;

import java.io.IOException;

/** The program that reads our output, such as {@code head}, has seen enough. */
final class ClosedPipeException extends IOException {
  private static final long serialVersionUID = 1L;

  ClosedPipeException(IOException cause) {
    super(cause);
  }
}
