package org.ducklakejdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.DuckLakeDataSource;
import org.ducklakejdbc.config.DriverVersion;
import org.ducklakejdbc.metadata.LakeException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code java -jar ducklake-jdbc-all.jar}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintStream errors = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.exit(run(args, errors).code());
  }

  private static Exit run(String[] args, PrintStream errors) {
    Arguments arguments = new Arguments();
    CommandLine parser =
        new CommandLine(arguments)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    try {
      parser.parseArgs(Terminal.asUtf8(args));
      if (parser.isUsageHelpRequested() || parser.isVersionHelpRequested()) {
        System.out.print(
            parser.isUsageHelpRequested()
                ? parser.getUsageMessage()
                : DriverVersion.NAME + " " + DriverVersion.TEXT + System.lineSeparator());
        return Exit.SUCCESS;
      }
      return runSql(arguments, errors);
    } catch (ParameterException e) {
      errors.println("Error: " + usageProblem(e) + " See --help.");
      return Exit.USAGE;
    } catch (ClosedPipeException e) {
      return Exit.CLOSED_PIPE;
    } catch (SQLException | IOException | LakeException e) {
      errors.println("Error: " + e.getMessage());
      return Exit.FAILURE;
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      errors.println("Error: " + e);
      return Exit.FAILURE;
    }
  }

  /** A stray argument may be part of a password that the shell split, so it is not repeated. */
  private static String usageProblem(ParameterException problem) {
    if (problem instanceof UnmatchedArgumentException unmatched) {
      return unmatched.isUnknownOption()
          ? "Unknown option "
              + unmatched.getUnmatched().get(0).replaceFirst("(?s)^(--[\\w-]*|-.?).*", "$1")
              + "."
          : "Too many arguments: give one URL, in quotes if it has spaces, and put -c before SQL.";
    }
    return String.valueOf(problem.getMessage()).replaceFirst("\\.?$", ".");
  }

  private static Exit runSql(Arguments arguments, PrintStream errors)
      throws SQLException, IOException {
    // Files are opened first, so that a wrong name creates no lake.
    List<Source> sources = arguments.openSources();
    try (Connection connection = new DuckLakeDataSource(arguments.url()).getConnection()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> closeAtExit(connection, errors)));
      return new Shell(connection, arguments.format(), errors).run(sources);
    }
  }

  /** Rolls back and removes temporary files when a signal ends the process. */
  private static void closeAtExit(Connection connection, PrintStream errors) {
    try {
      connection.close();
    } catch (SQLException e) {
      errors.println("Error: " + e.getMessage());
    }
  }
}
