package org.ducklakejdbc.result;

/** What a statement gives back. */
public sealed interface Outcome {
  /** Rows, which the receiver must close. */
  record Result(Rows rows, Origins origins) implements Outcome {
    public Result(Rows rows) {
      this(rows, Origins.UNKNOWN);
    }
  }

  /** The number of rows changed; 0 for statements that change none, such as DDL. */
  record Count(long rows) implements Outcome {}
}
