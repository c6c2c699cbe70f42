package org.ducklakejdbc.sql;

/** One parsed statement. Safe to share between threads. */
public record Command(String text, int parameterCount, LakeStatement statement) {
  /** False if it surely gives a count. */
  public boolean returnsRows() {
    return statement.mayReturnRows();
  }
}
