package org.ducklakejdbc.jdbc.support;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.function.Supplier;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;

/** The one place where failures become {@link SQLException}s. */
public final class SqlErrors {
  private SqlErrors() {}

  /** Of the subclass that JDBC gives the SQLState, since frameworks go by the class first. */
  public static SQLException toSql(LakeException e) {
    String message = e.getMessage();
    String state = e.kind().sqlState();
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, e);
      case "22" -> new SQLDataException(message, state, e);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, e);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, state, e);
      case "40" -> new SQLTransactionRollbackException(message, state, e);
      case "42", "3D", "3F" -> new SQLSyntaxErrorException(message, state, e);
      default ->
          switch (e.kind()) {
            case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, state, e);
            case LOCKED -> new SQLTransientException(message, state, e);
            case TIMED_OUT -> new SQLTimeoutException(message, state, e);
            default -> new SQLException(message, state, e);
          };
    };
  }

  /** Callers of JDBC expect no unchecked exception, even for a fault of the driver's. */
  public static SQLException toSql(RuntimeException e) {
    return toSql(
        e instanceof LakeException known
            ? known
            : Kind.INTERNAL.error("Unexpected failure in the driver: " + e, e));
  }

  public static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw toSql(e);
    }
  }

  public static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (RuntimeException e) {
      throw toSql(e);
    }
  }

  /** The refusal of something, named as the subject of a sentence. */
  public static SQLFeatureNotSupportedException unsupported(String what) {
    return new SQLFeatureNotSupportedException(
        what + " is not supported.", Kind.UNSUPPORTED.sqlState());
  }

  /** A result set is closed or not on a row. */
  public static SQLException cursorState(String message) {
    return new SQLException(message, "24000");
  }

  public static SQLException noSuchColumn(int index, int count) {
    return new SQLException(
        "There is no column " + index + "; the result has " + count + ", counted from 1.", "07009");
  }

  /** Accepts only a type map that asks for nothing. */
  public static void refuseTypeMap(@Nullable Map<String, Class<?>> typeMap) throws SQLException {
    if (typeMap != null && !typeMap.isEmpty()) {
      throw unsupported("A custom type map");
    }
  }

  static SQLException invalid(String message) {
    return toSql(Kind.INVALID_ARGUMENT.error(message));
  }
}
