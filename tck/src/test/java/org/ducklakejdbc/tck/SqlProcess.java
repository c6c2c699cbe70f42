package org.ducklakejdbc.tck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.ducklakejdbc.tck.harness.Sql;

/** Another JVM that has run some statements and keeps its connection open until it is closed. */
public record SqlProcess(Process process, List<String> rows) implements AutoCloseable {
  private static final String ROW = "row: ";
  private static final String DONE = "done";

  /** Returns once the statements have run. The URL may be of any driver on the class path. */
  public static SqlProcess start(Path workingDirectory, String url, String... statements)
      throws IOException {
    List<String> command = command(SqlProcess.class, url);
    command.addAll(List.of(statements));
    Process process =
        new ProcessBuilder(command)
            .directory(workingDirectory.toFile())
            .redirectErrorStream(true)
            .start();
    BufferedReader output = process.inputReader(UTF_8);
    List<String> rows = new ArrayList<>();
    StringBuilder errors = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.equals(DONE)) {
        return new SqlProcess(process, rows);
      } else if (line.startsWith(ROW)) {
        rows.add(line.substring(ROW.length()));
      } else {
        errors.append('\n').append(line);
      }
    }
    throw new AssertionError("The other process failed:" + errors);
  }

  /** The rows of all the statements, after the process has ended. */
  public static List<String> run(Path workingDirectory, String url, String... statements)
      throws IOException {
    try (SqlProcess process = start(workingDirectory, url, statements)) {
      return process.rows();
    }
  }

  /** A command that runs a class's main method in a JVM that starts quickly. */
  public static List<String> command(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    Properties properties = new Properties();
    if (arguments[0].startsWith("jdbc:duckdb:")) {
      properties.setProperty("autoinstall_known_extensions", "false");
    }
    try (Connection connection = DriverManager.getConnection(arguments[0], properties);
        Statement statement = connection.createStatement()) {
      for (String sql : List.of(arguments).subList(1, arguments.length)) {
        if (statement.execute(sql)) {
          Sql.read(statement.getResultSet(), Sql::text).forEach(row -> out.println(ROW + row));
        }
      }
      out.println(DONE);
      System.in.readAllBytes();
    }
  }
}
