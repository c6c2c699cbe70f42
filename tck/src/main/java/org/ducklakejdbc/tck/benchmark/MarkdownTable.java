package org.ducklakejdbc.tck.benchmark;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** A table of times, printed a row at a time. Three labels start each row. */
public record MarkdownTable(PrintWriter out) {
  public void header(List<String> names) {
    Runtime runtime = Runtime.getRuntime();
    out.printf(
        "Milliseconds, on %d cores, %s %s, Java %s.%n%n",
        runtime.availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
    line(names);
    out.println("|-|-|-|" + "-:|".repeat(names.size() - 3));
  }

  public static void add(List<String> cells, double... figures) {
    for (double figure : figures) {
      cells.add(new BigDecimal(figure, new MathContext(3)).toPlainString());
    }
  }

  public void line(List<String> cells) {
    out.println("|" + String.join("|", cells) + "|");
    out.flush();
  }
}
