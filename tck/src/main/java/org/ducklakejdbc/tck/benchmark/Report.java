package org.ducklakejdbc.tck.benchmark;

import static org.ducklakejdbc.tck.benchmark.MarkdownTable.add;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.jspecify.annotations.Nullable;

/** The columns of the benchmark's table. */
record Report(MarkdownTable table) {
  void header(boolean withPeer) {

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
    table.header(cells);
  }

  void row(
      String workload,
      @Nullable Style style,
      CatalogKind catalog,
      Contender driver,
      Contender baseline,
      @Nullable Contender peer) {

    List<String> cells =
        new ArrayList<>(List.of(workload, Objects.toString(style, ""), catalog.toString()));
    add(cells, driver.median(), driver.first(), baseline.median(), baseline.first());
    add(cells, driver.median() / baseline.median());
    if (peer != null) {
      add(cells, peer.median(), peer.first(), peer.median() / driver.median());
    }
    table.line(cells);
  }
}
