package org.ducklakejdbc.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.Outcome;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.session.BatchEntry;
import org.ducklakejdbc.sql.Command;
import org.ducklakejdbc.sql.LakeStatement;

/** Which results of a script the caller is after. Every statement runs, whichever it is. */
enum Wanted {
  EVERYTHING,
  LAST_ROWS,
  LAST_COUNT;

  /** Runs the commands and returns the wanted outcomes, in order. */
  List<Outcome> run(
      List<BatchEntry> commands, Function<BatchEntry, Outcome> runner, Execution execution) {
    if (this == LAST_ROWS && commands.stream().noneMatch(each -> each.command().returnsRows())) {
      throw noRows("The statement was not run");
    }
    List<Outcome> outcomes = new ArrayList<>(commands.size());
    try {
      for (BatchEntry each : commands) {
        execution.checkNotStopped();
        outcomes.add(runner.apply(each));
      }
      if (outcomes.isEmpty()) {
        return List.of(new Outcome.Count(0));
      }
      return switch (this) {
        case EVERYTHING -> outcomes;
        case LAST_ROWS -> List.of(lastRows(outcomes, execution));
        case LAST_COUNT ->
            List.of(lastCount(outcomes, commands.get(commands.size() - 1).command(), execution));
      };
    } catch (RuntimeException e) {
      outcomes.forEach(StatementResults::close);
      throw e;
    }
  }

  private static Outcome lastRows(List<Outcome> outcomes, Execution execution) {
    List<Outcome> results = outcomes.stream().filter(Outcome.Result.class::isInstance).toList();
    if (results.isEmpty()) {
      throw noRows("The statement has run");
    }
    results.subList(0, results.size() - 1).forEach(unwanted -> count(unwanted, execution));
    return results.get(results.size() - 1);
  }

  /** Rows are an error only from a query: a CALL or a RETURNING has made its change by now. */
  private static Outcome lastCount(List<Outcome> outcomes, Command last, Execution execution) {
    boolean changes = last.statement() instanceof LakeStatement.Modify;
    boolean hasRows = outcomes.get(outcomes.size() - 1) instanceof Outcome.Result;
    if (hasRows && !changes && !last.text().regionMatches(true, 0, "CALL", 0, "CALL".length())) {
      throw Kind.INVALID_STATEMENT.error(
          "executeUpdate needs a statement that gives no rows; use execute or executeQuery.");
    }
    long count = 0;
    for (Outcome outcome : outcomes) {
      count = count(outcome, execution);
    }
    return new Outcome.Count(hasRows && !changes ? 0 : count);
  }

  /** Reads rows that nobody will see, since a statement has not succeeded until they end. */
  private static long count(Outcome outcome, Execution execution) {
    if (outcome instanceof Outcome.Count changed) {
      return changed.rows();
    }
    try (Rows rows = ((Outcome.Result) outcome).rows()) {
      long count = 0;
      for (; rows.next(); count++) {
        execution.checkNotStopped();
      }
      return count;
    }
  }

  private static LakeException noRows(String consequence) {
    return Kind.INVALID_STATEMENT.error(
        "executeQuery needs a statement that gives rows; use execute or executeUpdate. "
            + consequence
            + ".");
  }
}
