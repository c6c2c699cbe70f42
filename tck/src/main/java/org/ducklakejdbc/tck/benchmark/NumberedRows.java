package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import org.ducklakejdbc.tck.harness.Sql;

/** The table {@code t}, whose ids count from 0 and determine its other columns. */
record NumberedRows(int files, int rowsPerFile) implements Workload.Data {
  static final int AMOUNTS = 100;

  long rows() {
    return (long) files * rowsPerFile;
  }

  /** The number of rows whose amount is at least {@code least}, and their sum of amounts. */
  String countAndSum(int least) {
    long each = rows() / AMOUNTS;
    int amounts = AMOUNTS - least;
    return each * amounts + "|" + each * amounts * (least + AMOUNTS - 1) / 2;
  }

  @Override
  public void load(Connection lake) throws SQLException {
    Sql.execute(lake, "CREATE TABLE t (id BIGINT, name VARCHAR, amount INTEGER)");
    for (long first = 0; first < rows(); first += rowsPerFile) {
      Sql.execute(
          lake,
          "INSERT INTO t SELECT i, 'name ' || i, i %% %d FROM range(%d, %d) r(i)"
              .formatted(AMOUNTS, first, first + rowsPerFile));
    }
  }
}
