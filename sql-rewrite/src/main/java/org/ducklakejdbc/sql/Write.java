package org.ducklakejdbc.sql;

/** A statement that changes a lake. Expressions are SQL, with parameters as {@code $n}. */
public sealed interface Write permits Definition, RowChange, Write.Checkpoint {
  /** CHECKPOINT. */
  record Checkpoint() implements Write {}
}
