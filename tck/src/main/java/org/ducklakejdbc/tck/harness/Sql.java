package org.ducklakejdbc.tck.harness;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Runs SQL on any connection and gives rows as text, such as {@code 1|pear|NULL}. */
public final class Sql {
  private Sql() {}

  /** Makes a value of the current row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  public static List<String> rows(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    return query(connection, sql, Sql::text, parameters);
  }

  /** The only row of a query. */
  public static String row(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    List<String> rows = rows(connection, sql, parameters);
    if (rows.size() != 1) {
      throw new IllegalStateException("Expected one row, got " + rows + " from " + sql);
    }
    return rows.get(0);
  }

  /** Uses a Statement if there are no parameters, else a PreparedStatement. */
  public static <T> List<T> query(
      Connection connection, String sql, RowReader<T> reader, @Nullable Object... parameters)
      throws SQLException {
    if (parameters.length == 0) {
      try (Statement statement = connection.createStatement()) {
        return read(statement.executeQuery(sql), reader);
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return read(statement.executeQuery(), reader);
    }
  }

  /** Reads a result to its end and closes it. */
  public static <T> List<T> read(ResultSet result, RowReader<T> reader) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  public static String text(ResultSet row) throws SQLException {
    StringJoiner text = new StringJoiner("|");
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      String value = row.getString(i);
      text.add(value == null ? "NULL" : value);
    }
    return text.toString();
  }

  /** The value's text as a string literal. */
  public static String literal(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }
}
