package org.ducklakejdbc.metadata.prune;

import java.util.Objects;
import org.ducklakejdbc.metadata.ColumnStatistics;
import org.ducklakejdbc.metadata.ColumnType;
import org.jspecify.annotations.Nullable;

/** What one term may be in one file. A null bound is no bound. */
record Zone(@Nullable Point min, @Nullable Point max, boolean mayHaveNull, boolean mayHaveValue) {
  static final Zone UNKNOWN = new Zone(null, null, true, true);
  static final Zone ONLY_NULL = new Zone(null, null, true, false);

  static Zone of(ColumnType type, ColumnStatistics statistics) {
    if (statistics.countsNothing()) {
      return UNKNOWN;
    }
    Span min = statistics.min() == null ? null : ValueOrder.ofText(type, statistics.min());
    Span max = statistics.max() == null ? null : ValueOrder.ofText(type, statistics.max());
    return new Zone(
        min == null ? null : min.low(),
        max == null ? null : max.high(),
        !Objects.equals(statistics.nullCount(), 0L),
        !Objects.equals(statistics.valueCount(), 0L) || statistics.min() != null);
  }

  /** What the term may be in either of two files. */
  Zone union(Zone other) {
    boolean nulls = mayHaveNull || other.mayHaveNull;
    if (!mayHaveValue || !other.mayHaveValue) {
      Zone valued = mayHaveValue ? this : other;
      return new Zone(valued.min, valued.max, nulls, valued.mayHaveValue);
    }
    return new Zone(
        min == null || other.min == null ? null : min.compareTo(other.min) <= 0 ? min : other.min,
        max == null || other.max == null ? null : max.compareTo(other.max) >= 0 ? max : other.max,
        nulls,
        true);
  }

  Zone intersect(Zone other) {
    return other.equals(UNKNOWN)
        ? this
        : new Zone(
            min == null || (other.min != null && other.min.compareTo(min) > 0) ? other.min : min,
            max == null || (other.max != null && other.max.compareTo(max) < 0) ? other.max : max,
            mayHaveNull && other.mayHaveNull,
            mayHaveValue && other.mayHaveValue);
  }

  boolean mayBeBelow(Point point, boolean orEqual) {
    return mayHaveValue && (min == null || min.compareTo(point) < (orEqual ? 1 : 0));
  }

  boolean mayBeAbove(Point point, boolean orEqual) {
    return mayHaveValue && (max == null || max.compareTo(point) > (orEqual ? -1 : 0));
  }
}
