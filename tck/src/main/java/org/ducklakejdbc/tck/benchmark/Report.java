package org.ducklakejdbc.tck.benchmark;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.jspecify.annotations.Nullable;

/** The Markdown table, printed a row at a time. */
record Report(PrintWriter out) {
  void header(boolean withPeer) {
    Runtime runtime = Runtime.getRuntime();
    out.printf(
        "Milliseconds, on %d cores, %s %s, Java %s.%n%n",
        runtime.availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
    List<String> cells =
        new ArrayList<>(
            List.of(
                "Workload",
                "Through",
                "Catalog",
                "Driver",
                "First run",
                "Baseline",
                "First run",
                "Driver / baseline"));
    if (withPeer) {
      cells.addAll(List.of("Peer", "First run", "Peer / driver"));
    }
    line(cells);
    out.println("|-|-|-|" + "-:|".repeat(cells.size() - 3));
  }

  void row(
      Workload workload,
      Style style,
      CatalogKind catalog,
      Contender driver,
      Contender baseline,
      @Nullable Contender peer) {
    String through = workload.styles().size() > 1 ? style.toString() : "";
    List<String> cells = new ArrayList<>(List.of(workload.name(), through, catalog.toString()));
    add(cells, driver.median(), driver.first(), baseline.median(), baseline.first());
    add(cells, driver.median() / baseline.median());
    if (peer != null) {
      add(cells, peer.median(), peer.first(), peer.median() / driver.median());
    }
    line(cells);
  }

  private static void add(List<String> cells, double... figures) {
    for (double figure : figures) {
      cells.add(new BigDecimal(figure, new MathContext(3)).toPlainString());
    }
  }

  private void line(List<String> cells) {
    out.println("|" + String.join("|", cells) + "|");
    out.flush();
  }
}
