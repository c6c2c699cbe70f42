package org.ducklakejdbc.hot;

/** Rough times in nanoseconds, by which a table earns its copy. */
final class Costs {
  private static final long PER_FILE = 50_000;
  private static final long PER_VALUE = 3;
  private static final long PER_ROW_UNDER_DELETES = 10;

  private Costs() {}

  static long ofScan(long files, long rows, int columns) {
    return files * PER_FILE + rows * PER_VALUE * Math.max(1, columns);
  }

  /** The engine skips whole row groups for nothing, and tests each row of the others. */
  static long ofSkipping(long rows, int wantedFiles) {
    return Math.min(rows, wantedFiles * Filling.ROW_GROUP);
  }

  static long ofDeletes(long rows) {
    return PER_FILE + rows * PER_ROW_UNDER_DELETES;
  }
}
