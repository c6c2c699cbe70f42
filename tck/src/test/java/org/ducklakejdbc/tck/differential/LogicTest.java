package org.ducklakejdbc.tck.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * SQLite's logic tests. {@code -Dlogic.files} is a pattern for other files than the sample, {@code
 * -Dlogic.queries} the most queries to take from each, evenly, and {@code -Dlogic.statements} the
 * number of statements after which a file is left.
 */
class LogicTest {
  private static final String SAMPLE =
      "select2|evidence/slt_lang_update|random/aggregates/slt_good_1|index/(delete|view)/10/slt_good_1";
  private static final Pattern FILES =
      Pattern.compile("/test/(" + System.getProperty("logic.files", SAMPLE) + ")\\.test");
  private static final int QUERIES = Integer.getInteger("logic.queries", 30);
  private static final int STATEMENTS = Integer.getInteger("logic.statements", 50);

  /** The scripts insert single rows, which would otherwise all stay inlined. */
  private static final int INSERTS_PER_FILE = 7;

  private static FileSystem jar;

  @BeforeAll
  static void open() throws IOException, URISyntaxException {
    jar =
        FileSystems.newFileSystem(
            LogicTest.class.getResource("/test/select1.test").toURI(), Map.of());
  }

  @AfterAll
  static void close() throws IOException {
    jar.close();
  }

  static List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(jar.getPath("/test"))) {
      return all.map(Path::toString).filter(FILES.asMatchPredicate()).sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void givesWhatDuckDbGives(String file) throws IOException, SQLException {
    List<LogicScript.Step> steps = sample(LogicScript.read(jar.getPath(file)));
    int inserts = 0;
    int refused = 0;
    try (Twins twins = new Twins()) {
      for (LogicScript.Step step : steps) {
        refused += twins.compare(new Request(step.sql()), step.keepsOrder()).fails() ? 1 : 0;
        if (step.sql().startsWith("INSERT") && ++inserts % INSERTS_PER_FILE == 0) {
          twins.flush();
        }
      }
      long queries = steps.stream().filter(LogicScript.Step::isQuery).count();
      System.out.printf(
          "%s: %d statements and %d queries, %d refused by DuckDB%n",
          file, steps.size() - queries, queries, refused);
      twins.assertNoDifference();
    }
    // Guards against a sample in which nothing runs.
    assertThat(refused).isLessThan(Math.max(1, steps.size()));
  }

  private static List<LogicScript.Step> sample(List<LogicScript.Step> steps) {
    int end = 0;
    for (int statements = 0; end < steps.size(); end++) {
      if (!steps.get(end).isQuery() && ++statements > STATEMENTS) {
        break;
      }
    }
    List<LogicScript.Step> reached = steps.subList(0, end);
    long queries = reached.stream().filter(LogicScript.Step::isQuery).count();
    List<LogicScript.Step> taken = new ArrayList<>();
    long seen = 0;
    for (LogicScript.Step step : reached) {
      if (!step.isQuery() || seen++ * QUERIES % queries < QUERIES) {
        taken.add(step);
      }
    }
    return taken;
  }
}
