package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A count and a sum under filters that skip no file. No two rounds have the same values. */
record Aggregate(String name, NumberedRows data) implements TableQuery {
  @Override
  public Operation on(Connection connection, Style style, String source) throws SQLException {
    Style.Query query =
        style.query(
            connection,
            "SELECT count(*), sum(amount) FROM " + source + " WHERE amount >= ? AND id > ?");
    return round -> query.rows(round % NumberedRows.AMOUNTS, -1L - round);
  }

  @Override
  public List<String> expected(int round) {
    return List.of(data.countAndSum(round % NumberedRows.AMOUNTS));
  }
}
