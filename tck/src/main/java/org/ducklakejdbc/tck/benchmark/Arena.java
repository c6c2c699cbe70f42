package org.ducklakejdbc.tck.benchmark;

import static java.util.Comparator.comparingDouble;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;
import org.ducklakejdbc.tck.harness.Sql;
import org.jspecify.annotations.Nullable;

/** Two lakes with the same data: the driver's, and one that the peer writes and reads itself. */
record Arena(Lake lake, Lake peerLake, @Nullable Reference peer) {
  void load(Workload.Data data) throws IOException, SQLException {
    try (Connection connection = lake.connect()) {
      data.load(connection);
    }
    if (peer != null) {
      try (Connection connection = peer.connect(peerLake)) {
        data.load(connection);
      }
    }
  }

  /** Every contender starts on a new connection with empty caches. */
  void measure(Workload workload, Style style, Duration duration, Report report)
      throws IOException, SQLException {
    Contender driver =
        new Contender("the driver", workload, workload.onLake(lake.connect(), style));
    List<Contender> baselines = new ArrayList<>();
    for (Style baselineStyle : workload.styles()) {
      Connection engine = lake.own(BareEngine.open());
      Sql.execute(engine, "SET parquet_metadata_cache = true", "SET async_threads = 0");
      baselines.add(
          new Contender("the baseline", workload, workload.baseline(engine, baselineStyle, lake)));
    }
    List<Contender> all = new ArrayList<>(baselines);
    all.add(driver);
    Contender theirs = null;
    if (peer != null) {
      theirs = new Contender("the peer", workload, workload.onLake(peer.connect(peerLake), style));
      all.add(theirs);
    }

    Contender.race(all, duration); // Warm-up.
    Contender.race(all, duration);
    Contender fastest = Collections.min(baselines, comparingDouble(Contender::median));
    report.row(
        workload.name(),
        workload.styles().size() > 1 ? style : null,
        lake.kind(),
        driver,
        fastest,
        theirs);
    lake.disconnect();
    peerLake.disconnect();
  }
}
