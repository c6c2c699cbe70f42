package org.ducklakejdbc.jdbc;

import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.session.BatchEntry;
import org.ducklakejdbc.session.Session;
import org.ducklakejdbc.sql.Command;
import org.jspecify.annotations.Nullable;

/** What one call, or one entry of a batch, is to run. It is parsed only once it has its turn. */
interface Submission {
  List<BatchEntry> commands(Session session);

  static int parameterCount(List<Command> commands) {
    int count = 0;
    for (Command command : commands) {
      count += command.parameterCount();
    }
    return count;
  }

  /** Spreads the parameters over the commands, in order. */
  static List<BatchEntry> bind(List<Command> commands, List<@Nullable Object> parameters) {
    if (parameterCount(commands) > parameters.size()) {
      throw Kind.WRONG_PARAMETERS.error(
          "The SQL has parameters, which only a PreparedStatement can set.");
    }
    List<BatchEntry> bound = new ArrayList<>(commands.size());
    int start = 0;
    for (Command command : commands) {
      int end = start + command.parameterCount();
      bound.add(new BatchEntry(command, parameters.subList(start, end)));
      start = end;
    }
    return bound;
  }
}
