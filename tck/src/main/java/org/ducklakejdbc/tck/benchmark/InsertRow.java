package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.Sql;

/** One row, in auto-commit. */
record InsertRow(String name) implements WriteWorkload {
  @Override
  public Run start(Target target, Style style) throws SQLException {
    Connection connection = target.connector().connect();
    Sql.execute(connection, TABLE);
    Style.Query insert = style.query(connection, INSERT);
    return new Run() {
      private long rows;

      @Override
      public List<String> run(int round) throws SQLException {
        rows++;
        return List.of(String.valueOf(insert.update((long) round, "name " + round, 1)));
      }

      @Override
      public String countAndSum() {
        return rows + "|" + rows;
      }
    };
  }
}
