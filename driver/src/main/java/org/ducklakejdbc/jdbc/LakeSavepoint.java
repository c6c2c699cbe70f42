package org.ducklakejdbc.jdbc;

import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A session's savepoint, under the name or the number that JDBC knows it by. */
record LakeSavepoint(Object mark, int id, @Nullable String name) implements Savepoint {
  @Override
  public int getSavepointId() throws SQLException {
    if (name != null) {
      throw Checks.invalid("A named savepoint has no id.");
    }
    return id;
  }

  @Override
  public String getSavepointName() throws SQLException {
    if (name == null) {
      throw Checks.invalid("This savepoint has an id and no name.");
    }
    return name;
  }

  @Override
  public String toString() {
    return "savepoint " + (name == null ? String.valueOf(id) : name);
  }
}
