package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.ducklakejdbc.tck.harness.Lake;

/** A workload that needs every file of one table, {@code t}. */
interface TableQuery extends Workload {
  /** The work, with {@code source} in its FROM clause. */
  Operation on(Connection connection, Style style, String source) throws SQLException;

  @Override
  default Operation onLake(Connection connection, Style style) throws SQLException {
    return on(connection, style, "t");
  }

  @Override
  default Operation baseline(Connection engine, Style style, Lake lake)
      throws IOException, SQLException {
    return on(engine, style, TableFiles.scan(engine, lake, "t"));
  }
}
