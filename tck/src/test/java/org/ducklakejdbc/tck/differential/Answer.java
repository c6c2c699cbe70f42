package org.ducklakejdbc.tck.differential;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.Sql;

/** Column names with their types, and rows. The wording of an error is not compared. */
record Answer(List<String> columns, List<String> rows, Optional<String> error) {
  static Answer of(Connection connection, Request request, boolean keepsOrder) {
    try (Statement statement =
        request.parameters().isEmpty()
            ? connection.createStatement()
            : connection.prepareStatement(request.sql())) {
      statement.setMaxRows(request.maxRows());
      return execute(statement, request)
          ? read(statement.getResultSet(), request.maxRows(), keepsOrder)
          : new Answer(List.of(), changedRows(statement, request), Optional.empty());
    } catch (SQLException failure) {
      return new Answer(List.of(), List.of(), Optional.of(failure.toString()));
    }
  }

  private static List<String> changedRows(Statement statement, Request request)
      throws SQLException {
    return request.sql().matches("(?s)(INSERT|UPDATE|DELETE) .*")
        ? List.of(statement.getUpdateCount() + " changed")
        : List.of();
  }

  private static boolean execute(Statement statement, Request request) throws SQLException {
    if (request.parameters().isEmpty()) {
      return statement.execute(request.sql());
    }
    PreparedStatement prepared = (PreparedStatement) statement;
    for (int i = 0; i < request.parameters().size(); i++) {
      prepared.setObject(i + 1, request.parameters().get(i));
    }
    return prepared.execute();
  }

  private static Answer read(ResultSet result, int maxRows, boolean keepsOrder)
      throws SQLException {
    ResultSetMetaData metaData = result.getMetaData();
    List<String> columns = new ArrayList<>();
    for (int i = 1; i <= metaData.getColumnCount(); i++) {
      columns.add(metaData.getColumnLabel(i) + " " + metaData.getColumnTypeName(i));
    }
    // DuckDB's driver ignores setMaxRows.
    Stream<String> rows =
        Sql.read(result, Answer::text).stream().limit(maxRows == 0 ? Long.MAX_VALUE : maxRows);
    return new Answer(columns, (keepsOrder ? rows : rows.sorted()).toList(), Optional.empty());
  }

  /** The two drivers print large floating-point numbers in different ways. */
  private static String text(ResultSet row) throws SQLException {
    StringJoiner text = new StringJoiner("|");
    ResultSetMetaData columns = row.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      boolean isFloat = Set.of("FLOAT", "DOUBLE").contains(columns.getColumnTypeName(i));
      text.add(Objects.toString(isFloat ? row.getObject(i) : row.getString(i), "NULL"));
    }
    return text.toString();
  }

  boolean fails() {
    return error.isPresent();
  }

  boolean agreesWith(Answer other) {
    return fails() == other.fails() && columns.equals(other.columns) && rows.equals(other.rows);
  }

  @Override
  public String toString() {
    return "%.300s"
        .formatted(error.orElseGet(() -> rows.size() + " rows of " + columns + ": " + rows));
  }
}
