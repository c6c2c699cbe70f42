package org.ducklakejdbc.tck.benchmark;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** The columns of one table among many. The baseline has the same tables as its own. */
record GetColumns(String name, int tables) implements Workload {
  private static final int COLUMNS = 20;

  private record EmptyTables(int tables) implements Data {
    @Override
    public void load(Connection lake) throws SQLException {
      for (int table = 0; table < tables; table++) {
        String columns =
            columns(table).stream().map(name -> name + " INTEGER").collect(joining(", "));
        Sql.execute(lake, "CREATE TABLE t" + table + " (" + columns + ")");
      }
    }
  }

  @Override
  public Data data() {
    return new EmptyTables(tables);
  }

  @Override
  public List<Style> styles() {
    return List.of(Style.STATEMENT);
  }

  @Override
  public Operation onLake(Connection connection, Style style) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String catalog = connection.getCatalog();
    return round ->
        Sql.read(
            metadata.getColumns(catalog, "main", "t" + round % tables, "%"),
            row -> row.getString("COLUMN_NAME"));
  }

  @Override
  public Operation baseline(Connection engine, Style style, Lake lake) throws SQLException {
    new EmptyTables(tables).load(engine);
    return onLake(engine, style);
  }

  @Override
  public List<String> expected(int round) {
    return columns(round % tables);
  }

  private static List<String> columns(int table) {
    return IntStream.range(0, COLUMNS).mapToObj(i -> "c" + table + "_" + i).toList();
  }
}
