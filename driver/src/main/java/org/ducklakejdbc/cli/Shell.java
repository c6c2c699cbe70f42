package org.ducklakejdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Reader;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.ducklakejdbc.jdbc.Progress;
import org.jspecify.annotations.Nullable;

/** Runs statements one by one. A failure or Ctrl-C ends a script, but not a person's session. */
final class Shell {
  private static final String PROMPT = "ducklake> ";
  private static final String CONTINUATION = "     ...> ";

  private final Connection connection;
  private final Format format;
  private final PrintStream errors;
  private final ProgressBar bar;
  private final Writer output;
  private volatile @Nullable Statement running;
  private volatile @Nullable StatementReader typing;
  private volatile boolean interrupted;

  Shell(Connection connection, Format format, PrintStream errors) throws SQLException {
    this.connection = connection;
    this.format = format;
    this.errors = errors;
    this.bar = new ProgressBar(connection.unwrap(Progress.class), errors);
    // Rows that are piped may reach the terminal too, through a pager.
    Runnable beforeWriting =
        Terminal.OUTPUT.isTerminal() || !Terminal.OUTPUT.target().startsWith("/")
            ? bar::stop
            : () -> {};
    this.output =
        new BufferedWriter(new OutputStreamWriter(new StandardOutput(beforeWriting), UTF_8));
  }

  Exit run(List<Source> sources) throws IOException, SQLException {
    Terminal.onInterrupt(this::interrupt);
    if (Terminal.ERROR.isTerminal()) {
      bar.enable();
    }
    for (Source source : sources) {
      try (Reader text = source.reader()) {
        StatementReader statements = new StatementReader(text);
        Exit exit =
            source.interactive() ? converse(source, statements) : runScript(source, statements);
        if (exit != Exit.SUCCESS) {
          return exit;
        }
      }
    }
    return Exit.SUCCESS;
  }

  private Exit runScript(Source source, StatementReader statements) throws IOException {
    Exit exit = Exit.SUCCESS;
    while (exit == Exit.SUCCESS && !statements.ended()) {
      exit = runAll(source, statements.read());
    }
    return exit;
  }

  private Exit converse(Source source, StatementReader statements)
      throws IOException, SQLException {
    errors.println(
        "Connected to "
            + connection.getCatalog()
            + ". End statements with ; and leave with Ctrl-D.");
    typing = statements;
    while (!statements.ended()) {
      errors.print(statements.isInStatement() ? CONTINUATION : PROMPT);
      runAll(source, statements.read());
      interrupted = false;
    }
    typing = null;
    errors.println();
    return Exit.SUCCESS;
  }

  private Exit runAll(Source source, List<StatementReader.Entry> entries) throws IOException {
    for (StatementReader.Entry entry : entries) {
      try {
        execute(entry.sql(), source.interactive());
      } catch (SQLException e) {
        output.flush();
        String place =
            source.name() == null ? "" : " in " + source.name() + ", line " + entry.line();
        errors.println("Error" + place + ": " + e.getMessage());
        return interrupted ? Exit.INTERRUPTED : Exit.FAILURE;
      }
      if (interrupted) {
        return Exit.INTERRUPTED;
      }
    }
    return Exit.SUCCESS;
  }

  private void execute(String sql, boolean interactive) throws SQLException, IOException {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      bar.start();
      if (statement.execute(sql)) {
        try (ResultSet rows = statement.getResultSet()) {
          format.print(rows, output);
        }
      } else if (format == Format.TABLE) {
        long changed = statement.getLargeUpdateCount();
        output.write(
            changed > 0 ? TableFormat.rowCount(changed) + " changed\n" : interactive ? "OK\n" : "");
      }
      output.flush();
    } finally {
      running = null;
      bar.stop();
    }
  }

  private void interrupt() {
    Statement statement = running;
    StatementReader typed = typing;
    if (statement != null && !interrupted) {
      interrupted = true;
      cancel(statement);
    } else if (statement == null && typed != null) {
      typed.forgetUnfinished();
      errors.print("\n" + PROMPT);
    } else {
      bar.stop();
      System.exit(Exit.INTERRUPTED.code());
    }
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException closedMeanwhile) {
      // It has ended by itself.
    }
  }
}
