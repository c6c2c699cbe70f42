package org.ducklakejdbc.clients.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.clients.Python;
import org.ducklakejdbc.clients.Tree;

/** JPype in a process of its own, {@code session.py}, which answers a line of JSON with another. */
final class PythonProcess implements Client {
  private static final Gson JSON = new Gson();

  private final Database database;
  private final Process process;

  PythonProcess(Database database) throws IOException {
    this.database = database;
    this.process =
        Python.command(
                Tree.ROOT.resolve("clients/src/main/python/session.py").toString(),
                database.jar().toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  @Override
  public Session connect() throws SQLException {
    call(
        Void.class,
        "connect",
        database.driverClass(),
        database.url(),
        database.properties(),
        database.setUp());
    return new Session() {
      @Override
      public long count(String table) throws SQLException {
        return call(Long.class, "value", Event.COUNT + table);
      }

      @Override
      public List<String> browse() throws SQLException {
        return List.of(call(String[].class, "browse"));
      }

      @Override
      public String lookUp(long id) throws SQLException {
        return call(String.class, "value", Event.LOOK_UP, id);
      }

      @Override
      public long fetch() throws SQLException {
        return call(Long.class, "fetch", Event.FETCH);
      }

      @Override
      public int insert(int rows) throws SQLException {
        return call(Integer.class, "insert", Event.INSERT, rows);
      }

      @Override
      public void close() throws SQLException {
        call(Void.class, "close");
      }
    };
  }

  private <T> T call(Class<T> result, Object... methodAndArguments) throws SQLException {
    try {
      BufferedWriter requests = process.outputWriter(UTF_8);
      requests.write(JSON.toJson(methodAndArguments) + "\n");
      requests.flush();
      String answer = process.inputReader(UTF_8).readLine();
      if (answer == null) {
        throw new EOFException();
      }
      return JSON.fromJson(answer, result);
    } catch (IOException e) {
      throw new SQLException("Python has ended; its error is above", e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
