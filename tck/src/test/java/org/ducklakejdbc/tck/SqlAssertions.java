package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.SQLException;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ListAssert;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.function.Executable;

/** Assertions on rows and failures. */
public final class SqlAssertions {
  private SqlAssertions() {}

  /** Asserts on a query's rows, each as text such as {@code 1|pear|NULL}. */
  public static ListAssert<String> assertRows(
      Connection connection, String sql, Object... parameters) throws SQLException {
    return assertThat(Sql.rows(connection, sql, parameters)).as("%.200s", sql);
  }

  /** Asserts that the action throws an SQLException with this SQLState. */
  public static AbstractThrowableAssert<?, Throwable> assertState(String state, Executable action) {
    SQLException failure = assertThrows(SQLException.class, action);
    if (!state.equals(failure.getSQLState())) {
      throw new AssertionError(
          "Expected SQLState %s, got %s: %s".formatted(state, failure.getSQLState(), failure),
          failure);
    }
    return assertThat((Throwable) failure);
  }

  /** Asserts that running the query, or reading its rows, fails with this SQLState. */
  public static AbstractThrowableAssert<?, Throwable> assertState(
      String state, Connection connection, String sql, Object... parameters) {
    return assertState(state, () -> Sql.rows(connection, sql, parameters));
  }
}
