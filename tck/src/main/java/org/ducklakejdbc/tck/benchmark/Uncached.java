package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.Lake;

/** A workload with the driver's copies in memory turned off. */
record Uncached(Workload cached) implements Workload {
  @Override
  public String name() {
    return cached.name() + "-uncached";
  }

  @Override
  public Data data() {
    return cached.data();
  }

  @Override
  public List<Style> styles() {
    return List.of(Style.STATEMENT);
  }

  @Override
  public List<String> options() {
    return List.of("cache_size=0");
  }

  @Override
  public Operation onLake(Connection connection, Style style) throws SQLException {
    return cached.onLake(connection, style);
  }

  @Override
  public Operation baseline(Connection engine, Style style, Lake lake)
      throws IOException, SQLException {
    return cached.baseline(engine, style, lake);
  }

  @Override
  public List<String> expected(int round) throws SQLException {
    return cached.expected(round);
  }
}
