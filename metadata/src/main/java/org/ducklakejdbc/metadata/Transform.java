package org.ducklakejdbc.metadata;

/** What turns a column's value into a partition value. */
public enum Transform {
  IDENTITY,
  YEAR,
  MONTH,
  DAY,
  HOUR,
  EPOCH_YEAR,
  EPOCH_MONTH,
  EPOCH_DAY,
  EPOCH_HOUR,
  BUCKET,
  /** Not known to this driver: such files are read, but never skipped. */
  UNKNOWN;

  public static Transform named(String name) {
    for (Transform transform : values()) {
      if (Names.same(transform.name(), name)) {
        return transform;
      }
    }
    return UNKNOWN;
  }

  /** Whether SQL has a function of this name that gives the same number. */
  public boolean isCalendarPart() {
    return this == YEAR || this == MONTH || this == DAY || this == HOUR;
  }
}
