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
  interface Operation {
    List<String> run(int round) throws SQLException;

    /** How many pieces of work the last round did; its time is divided by that. */
    default long units() {
      return 1;
    }
  }

  Data data();

  default List<Style> styles() {
    return List.of(Style.values());
  }

  /** The work on a lake, through this driver or the peer. */
  Operation onLake(Connection connection, Style style) throws SQLException;

  /** The same work without the format: by a new bare engine, on the files of {@code lake}. */
  Operation baseline(Connection engine, Style style, Lake lake) throws IOException, SQLException;
}
