package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** One row by its id, from another file each round. The baseline is told which file. */
record PointLookup(String name, NumberedRows data) implements Workload {
  private static final String SQL = "SELECT name, amount FROM %s WHERE id = ?";

  @Override
  public Operation onLake(Connection connection, Style style) throws SQLException {
    Style.Query query = style.query(connection, SQL.formatted("t"));
    return round -> query.rows(id(round));
  }

  @Override
  public Operation baseline(Connection engine, Style style, Lake lake)
      throws IOException, SQLException {
    List<String> files;
    // Another engine, so that the one being timed has seen no file yet.
    try (Connection other = BareEngine.open()) {
      String scan = TableFiles.scan(other, lake, "t");
      files = Sql.rows(other, "SELECT filename FROM " + scan + " GROUP BY 1 ORDER BY min(id)");
    }
    Style.Query query = style.query(engine, SQL.formatted(TableFiles.read("?")));
    return round -> query.rows(files.get((int) (id(round) / data.rowsPerFile())), id(round));
  }

  @Override
  public List<String> expected(int round) {
    return List.of("name " + id(round) + "|" + id(round) % NumberedRows.AMOUNTS);
  }

  private long id(int round) {
    return round * 104_729L % data.rows();
  }
}
