package org.ducklakejdbc.clients;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** Lakes for tests. */
public final class Lakes {
  private Lakes() {}

  /** Skips the running test where the catalog cannot run. */
  public static Lake create(CatalogKind kind) throws IOException, SQLException {
    assumeTrue(kind.isAvailable(), () -> "Needs Docker or an installed " + kind + " server");
    return new Lake(kind);
  }

  /**
   * Makes what a BI tool meets: the schemas {@code sales_eu} and {@code salesxeu}, which a careless
   * pattern confuses, comments, a view, a macro, and 1,000 orders in two files.
   */
  public static void fillSales(Lake lake) throws SQLException {
    String orders =
        """
        INSERT INTO sales_eu.orders
        SELECT i, i %% 3, DATE '2025-01-01' + CAST(i AS INTEGER), i * 0.25, i %% 2 = 0 FROM range(%d, %d) r(i)
        """;
    lake.execute(
        "CREATE SCHEMA sales_eu",
        "CREATE SCHEMA salesxeu",
        "CREATE TABLE salesxeu.decoy (id INTEGER)",
        "CREATE TABLE sales_eu.orders (id BIGINT NOT NULL, region INTEGER, placed DATE, total DECIMAL(10, 2), paid BOOLEAN)",
        orders.formatted(0, 500),
        orders.formatted(500, 1000),
        "CREATE TABLE main.\"Region Names\" AS FROM (VALUES (0, 'North'), (1, 'South')) v(id, name)",
        "COMMENT ON TABLE sales_eu.orders IS 'One row for each order'",
        "COMMENT ON COLUMN sales_eu.orders.total IS 'In euros'",
        "CREATE VIEW sales_eu.unpaid AS SELECT id, total FROM sales_eu.orders WHERE NOT paid",
        "CREATE MACRO sales_eu.gross(net) AS net * 1.2");
  }

  /** Some columns of a result, by label, each row as text such as {@code 1|pear|null}. */
  public static List<String> labelled(ResultSet result, String... labels) throws SQLException {
    return Sql.read(
        result,
        row -> {
          StringJoiner text = new StringJoiner("|");
          for (String label : labels) {
            text.add(row.getString(label));
          }
          return text.toString();
        });
  }
}
