package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.ducklakejdbc.tck.tpch.Tpch;

/** The 22 queries in a row. The answers are those of native tables with the generated data. */
final class TpchQueries implements Workload, Workload.Data {
  // Versions of DuckDB differ in the last digits of an average.
  private static final MathContext DIGITS = new MathContext(12);

  private final Path folder;
  private final double scale;
  private final List<String> answers = new ArrayList<>();
  private boolean isGenerated;

  TpchQueries(Path folder, double scale) {
    this.folder = folder;
    this.scale = scale;
  }

  @Override
  public String name() {
    return "tpch";
  }

  @Override
  public Data data() {
    return this;
  }

  @Override
  public void load(Connection lake) throws IOException, SQLException {
    generate();
    if (answers.isEmpty()) {
      try (Connection engine = BareEngine.open(folder.resolve("tpch.duckdb"))) {
        files().load(engine);
        answers.addAll(onLake(engine, Style.STATEMENT).run(0));
      }
    }
    files().load(lake);
  }

  void generate() throws IOException, SQLException {
    if (!isGenerated) {
      Tpch.generate(folder, scale);
      isGenerated = true;
    }
  }

  Tpch files() {
    return new Tpch(folder);
  }

  @Override
  public List<Style> styles() {
    return List.of(Style.STATEMENT);
  }

  @Override
  public Operation onLake(Connection connection, Style style) throws SQLException {
    List<Style.Query> queries = new ArrayList<>();
    for (String sql : Tpch.QUERIES) {
      queries.add(style.query(connection, sql));
    }
    return round -> {
      List<String> results = new ArrayList<>();
      for (Style.Query query : queries) {
        // Sorted, because the queries' own orders allow ties.
        results.addAll(Sql.read(query.execute(), TpchQueries::objects).stream().sorted().toList());
      }
      return results;
    };
  }

  @Override
  public Operation baseline(Connection engine, Style style, Lake lake)
      throws IOException, SQLException {
    for (String table : Tpch.TABLES) {
      // A lake may keep the five regions in its catalog instead of a file.
      String source =
          table.equals("region")
              ? TableFiles.read(Sql.literal(files().file(table)))
              : TableFiles.scan(engine, lake, table);
      Sql.execute(engine, "CREATE VIEW " + table + " AS FROM " + source);
    }
    return onLake(engine, style);
  }

  @Override
  public List<String> expected(int round) {
    return answers;
  }

  /** Drivers differ in the text that they give for a number, but not in its object. */
  private static String objects(ResultSet row) throws SQLException {
    StringJoiner text = new StringJoiner("|");
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      Object value = row.getObject(i);
      text.add(
          String.valueOf(value instanceof Double number ? new BigDecimal(number, DIGITS) : value));
    }
    return text.toString();
  }
}
