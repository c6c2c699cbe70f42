package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.tck.harness.Sql;

/** A prepared batch of rows, and a commit. */
record InsertBatch(String name, int size) implements WriteWorkload {
  @Override
  public List<Style> styles() {
    return List.of(Style.PREPARED);
  }

  @Override
  public List<String> expected(int round) {
    return List.of(String.valueOf(size));
  }

  @Override
  public Run start(Target target, Style style) throws SQLException {
    Connection connection = target.connector().connect();
    Sql.execute(connection, TABLE);
    connection.setAutoCommit(false);
    PreparedStatement insert = connection.prepareStatement(INSERT);
    return new Run() {
      private long rows;

      @Override
      public List<String> run(int round) throws SQLException {
        int count = insert(insert, rows, size);
        connection.commit();
        rows += size;
        return List.of(String.valueOf(count));
      }

      @Override
      public String countAndSum() {
        return rows + "|" + rows;
      }
    };
  }

  /** Inserts rows whose amounts are 1, and returns the sum of the update counts. */
  static int insert(PreparedStatement insert, long firstId, int count) throws SQLException {
    for (long id = firstId; id < firstId + count; id++) {
      insert.setLong(1, id);
      insert.setString(2, "name " + id);
      insert.setInt(3, 1);
      insert.addBatch();
    }
    return Arrays.stream(insert.executeBatch()).sum();
  }
}
