package org.ducklakejdbc.tck.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.ducklakejdbc.tck.harness.Sql.literal;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Sql;

/** TPC-H's tables, as one Parquet file each in a folder. */
public record Tpch(Path folder) {
  public static final List<String> TABLES =
      TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

  /** The 22 queries, in order, each a single statement. */
  public static final List<String> QUERIES =
      IntStream.rangeClosed(1, 22).mapToObj(Tpch::query).toList();

  public static Tpch generate(Path folder, double scale) throws IOException, SQLException {
    Tpch tpch = new Tpch(folder);
    try (Connection engine = BareEngine.open()) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        tpch.write(engine, table, scale);
      }
    }
    return tpch;
  }

  /** The published rows of a query at scale 0.01, with bars between values. */
  public static List<String> answer(int queryNumber) {
    return resource("q" + queryNumber + ".result").lines().toList();
  }

  /** Creates and fills the tables. */
  public void load(Connection connection) throws SQLException {
    for (String table : TABLES) {
      Sql.execute(
          connection,
          "CREATE TABLE %s AS SELECT * FROM read_parquet(%s)"
              .formatted(table, literal(file(table))));
    }
  }

  public Path file(String table) {
    return folder.resolve(table + ".parquet");
  }

  private void write(Connection engine, TpchTable<?> table, double scale)
      throws IOException, SQLException {
    Path text = folder.resolve(table.getTableName() + ".tbl");
    try (Writer writer = Files.newBufferedWriter(text)) {
      for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
        String line = row.toLine();
        // Less the bar that ends every line.
        writer.append(line, 0, line.length() - 1).append('\n');
      }
    }
    String columns =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + ": " + literal(type(column)))
            .collect(joining(", "));
    Sql.execute(
        engine,
        "COPY (FROM read_csv(%s, delim = '|', auto_detect = false, columns = {%s})) TO %s"
            .formatted(literal(text), columns, literal(file(table.getTableName()))));
    Files.delete(text);
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(15, 2)";
      case VARCHAR -> "VARCHAR";
    };
  }

  private static String query(int number) {
    String sql = resource("q" + number + ".sql");
    // Query 15 defines a view first; the specification allows a WITH clause instead.
    return number == 15
        ? sql.replaceFirst("CREATE OR REPLACE VIEW revenue AS([^;]*);", "WITH revenue AS ($1)")
        : sql;
  }

  /** A file of the generator's jar, less its header line. */
  private static String resource(String name) {
    try (InputStream in = requireNonNull(TpchTable.class.getResourceAsStream("queries/" + name))) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.substring(text.indexOf('\n') + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
