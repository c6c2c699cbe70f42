package org.ducklakejdbc.metadata.prune;

import java.math.BigDecimal;

/**
 * The values that a text or a literal may stand for, where rounding or a time zone leaves doubt.
 */
record Span(Point low, Point high) {
  static Span of(String text) {
    Point point = new Point.Text(text);
    return new Span(point, point);
  }

  static Span of(BigDecimal value) {
    Point point = new Point.Numeric(value);
    return new Span(point, point);
  }

  static Span of(BigDecimal low, BigDecimal high) {
    return new Span(new Point.Numeric(low), new Point.Numeric(high));
  }

  boolean isExact() {
    return low.compareTo(high) == 0;
  }
}
