package org.ducklakejdbc.tck.benchmark;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import org.ducklakejdbc.tck.harness.Sql;

/** Every row of five mixed columns, each value by its own getter. */
record Fetch(String name, int rows) implements TableQuery {
  private static final String START = "2026-01-01 00:00:00";

  private record MixedRows(int rows) implements Data {
    @Override
    public void load(Connection lake) throws SQLException {
      Sql.execute(
          lake,
          """
          CREATE TABLE t AS
          SELECT i AS id, 'name ' || i AS name, i / 2 AS weight,
            CAST(i * 0.01 AS DECIMAL(18, 2)) AS price,
            TIMESTAMP '%s' + to_milliseconds(i) AS seen
          FROM range(%d) r(i)
          """
              .formatted(START, rows));
    }
  }

  @Override
  public Data data() {
    return new MixedRows(rows);
  }

  @Override
  public Operation on(Connection connection, Style style, String source) throws SQLException {
    Style.Query query = style.query(connection, "SELECT * FROM " + source);
    return round -> {
      long checksum = 0;
      try (ResultSet row = query.execute()) {
        while (row.next()) {
          checksum +=
              hash(
                  row.getLong(1),
                  row.getString(2),
                  row.getDouble(3),
                  row.getBigDecimal(4),
                  row.getTimestamp(5).getTime());
        }
      }
      return List.of(String.valueOf(checksum));
    };
  }

  @Override
  public List<String> expected(int round) {
    long start = Timestamp.valueOf(START).getTime();
    long checksum = 0;
    for (long i = 0; i < rows; i++) {
      checksum += hash(i, "name " + i, i / 2.0, BigDecimal.valueOf(i, 2), start + i);
    }
    return List.of(String.valueOf(checksum));
  }

  private static long hash(long id, String name, double weight, BigDecimal price, long seen) {
    return (((id * 31 + name.hashCode()) * 31 + Double.hashCode(weight)) * 31 + price.hashCode())
            * 31
        + seen;
  }
}
