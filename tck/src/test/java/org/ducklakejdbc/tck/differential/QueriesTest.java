package org.ducklakejdbc.tck.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code -Dqueries.count} and {@code -Dqueries.seed} generate more queries, or others. */
class QueriesTest {
  private static final int COUNT = Integer.getInteger("queries.count", 80);
  private static final long SEED = Long.getLong("queries.seed", 1);

  private static final int CHANGES = 4;

  /** Starts a line of a script in which DuckDB refuses a statement. */
  private static final String FAILS = "! ";

  private static Twins twins;

  @BeforeAll
  static void load() throws IOException, SQLException {
    twins = Twins.withTables();
  }

  @AfterAll
  static void close() throws IOException, SQLException {
    twins.close();
  }

  @Test
  void columnsThatAreNotNamedAreStillRead() throws IOException {
    play("columns.sql", 0);
  }

  @Test
  void limitsTakeTheRowsThatDuckDbTakes() throws IOException {
    play("limits.sql", 0, 5);
  }

  @Test
  void aMacrosParametersDoNotReachIntoItsTablesAndViews() throws IOException {
    play("macros.sql", 0);
  }

  /** The engine takes most keywords for names in some places, and so must the driver. */
  @Test
  void keywordsAsNames() {
    String which =
        Boolean.getBoolean("queries.allKeywords") ? "" : " WHERE keyword_category = 'reserved'";
    List<String> keywords =
        twins
            .compare(new Request("SELECT keyword_name FROM duckdb_keywords()" + which), false)
            .rows();
    assertThat(keywords).contains("window");
    for (String keyword : keywords) {
      for (String sql :
          List.of(
              "SELECT id %s, * FROM other.t WHERE id > 9 LIMIT 14", "SELECT %s FROM other.t %s")) {
        twins.compare(new Request(sql.replace("%s", keyword)), false);
      }
    }
    twins.assertNoDifference();
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void generatedQueriesGiveTheSameNamesTypesAndRows() throws SQLException {
    int withRows = 0;
    int refused = 0;
    for (int i = 0; i < COUNT; i++) {
      Random random = new Random(new SplittableRandom(SEED * 1_000_000 + i).nextLong());
      if (i % Math.max(1, COUNT / CHANGES) == 0) {
        // Leaves the copy in memory behind its table, and the rows in their order.
        twins.execute("DELETE FROM t WHERE id = " + random.nextInt(84));
        twins.execute(
            "INSERT INTO t SELECT * REPLACE (id + 84 AS id) FROM t WHERE id = "
                + random.nextInt(84));
      }
      Relation query = new QueryGenerator(random).statement();
      int maxRows = query.isOrdered() && random.nextInt(3) == 0 ? 1 + random.nextInt(30) : 0;
      Request request = new Spelling(random).of(query.sql(), maxRows);
      Answer answer = twins.compare(request, query.isOrdered());
      if (i % 4 == 0) {
        // From its second run on, a statement's files and constants are parameters.
        twins.compare(request, query.isOrdered());
      }
      withRows += answer.rows().isEmpty() ? 0 : 1;
      refused += answer.fails() ? 1 : 0;
    }
    System.out.printf(
        "%d generated queries: %d with rows, %d refused by DuckDB%n", COUNT, withRows, refused);
    twins.assertNoDifference();
    assertThat(withRows).isGreaterThan(COUNT / 2);
  }

  private static void play(String resource, int... maxRows) throws IOException {
    List<String> misjudged = new ArrayList<>();
    for (String line : Twins.lines(resource)) {
      for (int most : maxRows) {
        boolean fails = false;
        for (String sql :
            line.substring(line.startsWith(FAILS) ? FAILS.length() : 0).split("; ", -1)) {
          fails |= twins.compare(new Request(sql, List.of(), most), false).fails();
        }
        if (fails != line.startsWith(FAILS)) {
          misjudged.add(line);
        }
      }
    }
    twins.assertNoDifference();
    assertThat(misjudged).as("lines that DuckDB takes or refuses unexpectedly").isEmpty();
  }
}
