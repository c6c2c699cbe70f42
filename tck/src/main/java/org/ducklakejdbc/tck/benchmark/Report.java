package org.ducklakejdbc.tck.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.jspecify.annotations.Nullable;

/** The columns of the benchmark's table, and its chart. */
record Report(MarkdownTable table, Chart chart) {
  void header(boolean withPeer) {
    List<String> cells =
        new ArrayList<>(
            List.of("Workload", "Through", "Catalog", "Driver", "First run", "Baseline"));
    if (withPeer) {
      cells.addAll(List.of("Peer", "First run", "Peer / driver"));
    }
    table.header(cells);
  }

  void row(
      String workload,
      @Nullable Style style,
      CatalogKind catalog,
      Contender driver,
      @Nullable Contender baseline,
      @Nullable Contender peer) {
    List<String> cells =
        new ArrayList<>(List.of(workload, Objects.toString(style, ""), catalog.toString()));
    MarkdownTable.add(cells, driver.median(), driver.first());
    if (baseline == null) {
      cells.add("");
    } else {
      MarkdownTable.add(cells, baseline.median());
    }
    if (peer != null) {
      MarkdownTable.add(cells, peer.median(), peer.first(), peer.median() / driver.median());
      chart.add(
          workload + (style == null ? "" : ", " + style),
          peer.median() / driver.median(),
          peer.first() / driver.first());
    }
    table.line(cells);
  }
}
