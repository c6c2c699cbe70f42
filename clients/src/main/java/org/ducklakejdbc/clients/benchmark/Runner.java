package org.ducklakejdbc.clients.benchmark;

import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.benchmark.Workload.Operation;
import org.jspecify.annotations.Nullable;

/** Repeats a task on one database. Only CONNECT has no session open between its rounds. */
final class Runner implements Operation {
  private final Race race;
  private final Client client;
  private final @Nullable Session session;
  private long inserted;

  Runner(Race race, Client client) throws SQLException {
    this.race = race;
    this.client = client;
    this.session = race.task() == Task.CONNECT ? null : client.connect();
    this.inserted = session == null ? 0 : session.count("inbox");
  }

  @Override
  public List<String> run(int round) throws SQLException {
    if (session != null) {
      return run(session, round);
    }
    try (Session fresh = client.connect()) {
      return run(fresh, round);
    }
  }

  private List<String> run(Session on, int round) throws SQLException {
    return switch (race.task()) {
      case CONNECT, SHORT_QUERY -> List.of(on.lookUp(race.id(round)));
      case BROWSE -> on.browse();
      case FETCH -> List.of(String.valueOf(on.fetch()));
      case BATCH_INSERT -> {
        inserted += race.batchRows();
        yield List.of(String.valueOf(on.insert(race.batchRows())));
      }
    };
  }

  /** Also checks that the batches arrived. */
  @Override
  public void close() {
    try (session) {
      long found = session == null ? 0 : session.count("inbox");
      if (found != inserted) {
        throw new IllegalStateException("The inbox has " + found + " rows instead of " + inserted);
      }
    } catch (SQLException failure) {
      throw new IllegalStateException("Cannot count the inbox or close the session", failure);
    }
  }
}
