package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** {@code count(*)} of a whole table. */
record Count(String name, NumberedRows data) implements TableQuery {
  @Override
  public Operation on(Connection connection, Style style, String source) throws SQLException {
    Style.Query query = style.query(connection, "SELECT count(*) FROM " + source);
    return round -> query.rows();
  }

  @Override
  public List<String> expected(int round) {
    return List.of(String.valueOf(data.rows()));
  }
}
