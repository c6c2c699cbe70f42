package org.ducklakejdbc.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.LakeException.Kind;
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

  static void noGeneratedKeys(int request) throws SQLException {
    oneOf(
        request,
        "a choice of generated keys",
        Statement.NO_GENERATED_KEYS,
        Statement.RETURN_GENERATED_KEYS);
    if (request == Statement.RETURN_GENERATED_KEYS) {
      throw generatedKeys();
    }
  }

  static void noGeneratedKeys(int @Nullable [] columns) throws SQLException {
    if (columns != null && columns.length > 0) {
      throw generatedKeys();
    }
  }

  static void noGeneratedKeys(String @Nullable [] columns) throws SQLException {
    if (columns != null && columns.length > 0) {
      throw generatedKeys();
    }
  }

  static SQLException generatedKeys() {
    return SqlErrors.unsupported("Returning generated keys");
  }
}
