package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.ducklakejdbc.tck.tpch.Tpch;

/** Creating TPC-H's tables from Parquet files. The baseline makes DuckDB's own tables in memory. */
record TpchLoad(TpchQueries queries) implements Workload {
  @Override
  public String name() {
    return "tpch-load";
  }

  @Override
  public Data data() {
    return lake -> queries.generate();
  }

  @Override
  public List<Style> styles() {
    return List.of(Style.STATEMENT);
  }

  @Override
  public Operation onLake(Connection connection, Style style) {
    return round -> {
      for (String table : Tpch.TABLES) {
        Sql.execute(connection, "DROP TABLE IF EXISTS " + table);
      }
      queries.files().load(connection);
      return Sql.rows(connection, "SELECT count(*) FROM lineitem");
    };
  }

  @Override
  public Operation baseline(Connection engine, Style style, Lake lake) {
    return onLake(engine, style);
  }

  @Override
  public List<String> expected(int round) throws SQLException {
    try (Connection engine = BareEngine.open()) {
      return Sql.rows(
          engine, "SELECT count(*) FROM " + Sql.literal(queries.files().file("lineitem")));
    }
  }
}
