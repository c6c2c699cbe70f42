package org.ducklakejdbc.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.session.GeneratedKeys;
import org.jspecify.annotations.Nullable;

/** Checks of the arguments that several JDBC methods share. */
final class Checks {
  private Checks() {}

  static SQLException invalid(String message) {
    return SqlErrors.toSql(Kind.INVALID_ARGUMENT.error(message));
  }

  static <T> T notNull(@Nullable T value, String what) throws SQLException {
    if (value == null) {
      throw invalid(what + " must not be null.");
    }
    return value;
  }

  static void notNegative(long value, String what) throws SQLException {
    if (value < 0) {
      throw invalid(what + " must not be negative, but is " + value + ".");
    }
  }

  static void oneOf(int value, String what, int... allowed) throws SQLException {
    for (int candidate : allowed) {
      if (candidate == value) {
        return;
      }
    }
    throw invalid(value + " is not " + what + ".");
  }

  static void holdability(int value) throws SQLException {
    oneOf(
        value,
        "a holdability",
        ResultSet.HOLD_CURSORS_OVER_COMMIT,
        ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }

  static GeneratedKeys keys(int request) throws SQLException {
    oneOf(
        request,
        "a choice of generated keys",
        Statement.NO_GENERATED_KEYS,
        Statement.RETURN_GENERATED_KEYS);
    return request == Statement.RETURN_GENERATED_KEYS ? GeneratedKeys.ALL : GeneratedKeys.NONE;
  }

  static GeneratedKeys keys(int @Nullable [] columns) {
    return columns == null
        ? GeneratedKeys.NONE
        : new GeneratedKeys(false, List.of(), Arrays.stream(columns).boxed().toList());
  }

  static GeneratedKeys keys(@Nullable String @Nullable [] columns) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int i = 0; columns != null && i < columns.length; i++) {
      names.add(notNull(columns[i], "A key column's name"));
    }
    return new GeneratedKeys(false, names, List.of());
  }
}
