package org.ducklakejdbc.clients.benchmark;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.benchmark.Contender;
import org.ducklakejdbc.tck.benchmark.Job;

/** A task on a table of {@code rows} events. */
record Race(Task task, int rows, int batchRows) implements Job {
  /** The databases take turns, each through its client. The contenders keep their order. */
  List<Contender> run(Map<String, Client> clients, Duration duration) throws SQLException {
    List<Runner> runners = new ArrayList<>();
    try {
      List<Contender> contenders = new ArrayList<>();
      for (Map.Entry<String, Client> entry : clients.entrySet()) {
        Runner runner = new Runner(this, entry.getValue());
        runners.add(runner);
        contenders.add(new Contender(entry.getKey(), this, runner));
      }
      Contender.race(contenders, duration); // Warm-up.
      Contender.race(contenders, duration);
      return contenders;
    } finally {
      for (Runner runner : runners) {
        runner.close();
      }
    }
  }

  long id(int round) {
    return round * 104_729L % rows;
  }

  @Override
  public String name() {
    return task.toString();
  }

  @Override
  public List<String> expected(int round) {
    return switch (task) {
      case CONNECT, SHORT_QUERY -> List.of("name " + id(round));
      case BROWSE ->
          Stream.of("events.", "inbox.")
              .flatMap(
                  table -> Stream.of("id", "name", "weight", "price", "seen").map(table::concat))
              .toList();
      case FETCH -> List.of(String.valueOf(Event.checksum(Event.range(rows))));
      case BATCH_INSERT -> List.of(String.valueOf(batchRows));
    };
  }
}
