package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * Writers that each insert one row after another for a while; the time is that per commit. The
 * driver's may be spread over processes. Only the others' commits may fail, and those do not count.
 */
record ManyWriters(String name, int writers, int processes, Duration round)
    implements WriteWorkload {
  @Override
  public List<Style> styles() {
    return List.of(Style.PREPARED);
  }

  @Override
  public boolean runsOn(CatalogKind catalog) {
    return processes == 1 || catalog != CatalogKind.DUCKDB;
  }

  @Override
  public List<String> expected(int round) {
    return List.of();
  }

  @Override
  public Run start(Target target, Style style) throws IOException, SQLException {
    Sql.execute(target.connector().connect(), TABLE);
    List<WriterGroup> groups = new ArrayList<>();
    if (processes > 1 && target.url() != null) {
      for (int i = 0; i < processes; i++) {
        groups.add(WriterProcess.start(target.url(), writers / processes));
      }
    } else {
      groups.add(new WriterThreads(target.connector(), writers, target.role() != Role.DRIVER));
    }
    return new Run() {
      private long commits;
      private long lastCommits;

      @Override
      public List<String> run(int unused) {
        groups.forEach(group -> group.begin(round));
        lastCommits = groups.stream().mapToLong(WriterGroup::await).sum();
        commits += lastCommits;
        return List.of();
      }

      @Override
      public long units() {
        return Math.max(1, lastCommits);
      }

      @Override
      public String countAndSum() {
        return commits + "|" + commits;
      }

      @Override
      public void close() {
        groups.forEach(WriterGroup::close);
      }
    };
  }
}
