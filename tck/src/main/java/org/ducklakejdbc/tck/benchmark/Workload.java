package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.Lake;

/** One thing to time. {@link Benchmark} lists them. */
public interface Workload extends Job {
  /** Fills an empty lake. Workloads with equal data share their lakes. */
  interface Data {
    void load(Connection lake) throws IOException, SQLException;
  }

  /** What is timed. Rounds count from 0, and each may use other values. */
  interface Operation extends AutoCloseable {
    List<String> run(int round) throws SQLException;

    /** How many pieces of work the last round did; its time is divided by that. */
    default long units() {
      return 1;
    }

    @Override
    default void close() {}
  }

  Data data();

  default List<Style> styles() {
    return List.of(Style.STATEMENT, Style.PREPARED);
  }

  /** The driver's options, each as name=value. */
  default List<String> options() {
    return List.of();
  }

  /** The work on a lake, through this driver or the peer. */
  Operation onLake(Connection connection, Style style) throws SQLException;

  /** For work that needs more than one connection. */
  default Operation onLake(Site site, Style style) throws SQLException {
    return onLake(site.connect(), style);
  }

  /** The same work without the format: by a new bare engine, on the files of {@code lake}. */
  Operation baseline(Connection engine, Style style, Lake lake) throws IOException, SQLException;
}
