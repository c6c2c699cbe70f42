package org.ducklakejdbc.tck.benchmark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** How many times as fast as the peer the driver is, warm and on a first run, as an SVG image. */
final class Chart {
  private static final int LABEL_WIDTH = 270;
  private static final int PER_DOUBLING = 50;
  private static final int LEAST_POWER = -2;
  private static final int MOST_POWER = 8;
  private static final int ROW_HEIGHT = 18;
  private static final int TOP = 50;

  private record Row(String label, double warm, double first) {}

  private final List<Row> rows = new ArrayList<>();

  void add(String label, double warm, double first) {
    rows.add(new Row(label, warm, first));
  }

  private static long x(double ratio) {
    double power = Math.max(LEAST_POWER, Math.min(MOST_POWER, Math.log(ratio) / Math.log(2)));
    return LABEL_WIDTH + Math.round((power - LEAST_POWER) * PER_DOUBLING);
  }

  String svg() {
    int bottom = TOP + rows.size() * ROW_HEIGHT;
    List<String> parts = new ArrayList<>();
    parts.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>"
            .formatted(x(Double.MAX_VALUE) + 30, bottom + 10));
    parts.add("<rect width='100%' height='100%' fill='white'/>");
    parts.add(
        "<text x='10' y='18'>Times as fast as DuckDB with its extension. Bars are warm runs, and dots first runs.</text>");
    for (int power = LEAST_POWER; power <= MOST_POWER; power++) {
      double ratio = Math.pow(2, power);
      parts.add(
          "<path d='M%d %dV%d' stroke='%s'/>"
              .formatted(x(ratio), TOP - 4, bottom, power == 0 ? "black" : "#ddd"));
      parts.add(
          "<text x='%d' y='%d' text-anchor='middle'>%s</text>"
              .formatted(
                  x(ratio),
                  TOP - 8,
                  BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString()));
    }
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      int top = TOP + i * ROW_HEIGHT;
      parts.add("<text x='10' y='%d'>%s</text>".formatted(top + 12, row.label));
      parts.add(
          "<rect x='%d' y='%d' width='%d' height='12' fill='%s'/>"
              .formatted(
                  Math.min(x(1), x(row.warm)),
                  top + 2,
                  Math.abs(x(row.warm) - x(1)),
                  row.warm < 1 ? "#d55e00" : "#56b4e9"));
      parts.add("<circle cx='%d' cy='%d' r='3'/>".formatted(x(row.first), top + 8));
    }
    return String.join("\n", parts) + "\n</svg>\n";
  }
}
