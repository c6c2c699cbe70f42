package org.ducklakejdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.result.Description;
import org.ducklakejdbc.result.Outcome;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.result.SqlType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineConnectionTest extends EngineFixture {
  private static final String FAILS_LATE =
      "SELECT CASE WHEN i < 2000000 THEN i ELSE error('late') END FROM range(3000000) t(i)";
  private static final String ENDLESS = "FROM range(1000000000000000)";

  private final AtomicInteger done = new AtomicInteger();

  private Outcome execute(String sql, Object... parameters) {
    return connection.execute(sql, Arrays.asList(parameters), done::incrementAndGet);
  }

  private Rows open(String sql) {
    return ((Outcome.Result) execute(sql)).rows();
  }

  private static long count(Rows rows) {
    long count = 0;
    while (rows.next()) {
      count++;
    }
    return count;
  }

  @Test
  void statementsWithoutRowsGiveCounts(@TempDir Path folder) {
    String file = folder.resolve("a.parquet").toString();
    assertThat(execute("CREATE TEMP TABLE t(a INTEGER)")).isEqualTo(new Outcome.Count(0));
    assertThat(execute("INSERT INTO t VALUES ($1), (2)", 1)).isEqualTo(new Outcome.Count(2));
    assertThat(execute("COPY (SELECT $1 AS a) TO " + Quote.text(file), 3))
        .isEqualTo(new Outcome.Count(1));
    assertThat(execute("INSERT INTO t FROM read_parquet($1)", file))
        .isEqualTo(new Outcome.Count(1));
    assertThat(execute("CREATE TEMP TABLE u AS FROM read_parquet($1)", file))
        .isEqualTo(new Outcome.Count(1));
    assertThat(execute("SET VARIABLE v = $1", 3)).isEqualTo(new Outcome.Count(0));
    assertThat(done).hasValue(6);
    assertThat(texts("INSERT INTO t FROM read_parquet($1) RETURNING a", file)).containsExactly("3");
    assertThat(
            text(
                "COPY (FROM read_parquet($1)) TO "
                    + Quote.text(file + "2")
                    + " (FORMAT parquet, RETURN_STATS)",
                file))
        .isEqualTo(file + "2");
  }

  @Test
  void onDoneRunsOnceWhenTheEngineIsFinished() {
    Rows read = open("FROM range(5000)");
    assertThat(done).hasValue(0);
    count(read);
    assertThat(done).hasValue(1);
    read.close();
    open(ENDLESS).close();
    assertThat(done).hasValue(2);
    assertThat(failure(() -> execute("SELECT nothing"))).isNotNull();
    assertThat(done).hasValue(3);
    Rows spooled = open("FROM range(5000)");
    connection.execute("SELECT 1");
    assertThat(done).hasValue(4);
    spooled.close();
    Rows abandoned = open(ENDLESS);
    connection.close();
    assertThat(done).hasValue(5);
    assertThat(failure(abandoned::next).kind()).isEqualTo(Kind.CLOSED);
    assertThat(failure(() -> execute("SELECT 1")).kind()).isEqualTo(Kind.CLOSED);
  }

  @Test
  void closingRowsEarlyKeepsTheStatementsEffect() {
    connection.execute("CREATE TEMP TABLE t(a INTEGER)");
    open("INSERT INTO t FROM range(500000) RETURNING a").close();
    assertThat(text("SELECT count(*) FROM t")).isEqualTo("500000");
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void anErrorInMidResultIsThrownInItsPlace(boolean spooled) {
    // Rows that wait in the engine's buffer are dropped when it fails.
    connection.execute("SET max_streaming_buffer_size = '100KB'");
    Rows rows = open(FAILS_LATE);
    assertThat(rows.next()).isTrue();
    if (spooled) {
      assertThat(text("SELECT 1")).isEqualTo("1");
    }
    for (int i = 1; i < 1_000_000; i++) {
      assertThat(rows.next() && rows.longValue(0) == i).isTrue();
    }
    assertThat(failure(() -> count(rows))).hasMessage("Invalid Input Error: late");
    assertThat(failure(rows::next)).hasMessage("Invalid Input Error: late");
    assertThat(done).hasValue(1);
    assertThat(text("SELECT 2")).isEqualTo("2");
  }

  @Test
  void aSpooledResultKeepsEveryValue() {
    Rows rows =
        open(
            "SELECT v, v::VARCHAR FROM (SELECT CASE WHEN i % 9 > 0 THEN"
                + " {a: i, b: [repeat('x', i % 300), NULL]} END AS v FROM range(60000) t(i))");
    connection.execute("SELECT 1");
    int count = 0;
    for (; rows.next(); count++) {
      assertThat(rows.text(0)).isEqualTo(rows.value(1));
    }
    assertThat(count).isEqualTo(60000);
  }

  @Test
  void repeatedQueriesSeeEveryChange(@TempDir Path folder) throws IOException {
    String sql = "SELECT getvariable('v') + $1 + (SELECT sum(a) FROM t)";
    connection.execute("SET VARIABLE v = 1; CREATE TEMP TABLE t AS SELECT 10 AS a");
    assertThat(text(sql, 100)).isEqualTo("111");
    execute("SET VARIABLE v = $1", 2);
    assertThat(text(sql, 100)).isEqualTo("112");
    texts("INSERT INTO t VALUES (20) RETURNING a");
    assertThat(text(sql, 200)).isEqualTo("232");

    assertThat(texts("SELECT 1 FROM t WHERE a > 30")).isEmpty();
    assertThat(query("PIVOT t ON a").columns()).hasSize(2);
    texts("INSERT INTO t VALUES (40) RETURNING a");
    assertThat(texts("SELECT 1 FROM t WHERE a > 30")).hasSize(1);
    assertThat(query("PIVOT t ON a").columns()).hasSize(3);
    assertThat(text("SELECT now()")).isNotEqualTo(text("SELECT now()"));

    Path file = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    String read = "FROM " + Quote.text(file.toString());
    assertThat(text(read)).isEqualTo("1");
    Files.writeString(file, "b\n2026-01-01\n");
    assertThat(text(read)).isEqualTo("2026-01-01");
    assertThat(query(read).columns()).containsExactly(new ResultColumn("b", SqlType.parse("DATE")));
  }

  @Test
  void aResultOutlivesItsStatementsPlaceInTheCache() {
    Rows rows = open("FROM range(1000000) -- " + "x".repeat(200_000));
    assertThat(count(rows)).isEqualTo(1_000_000);
  }

  @Test
  void describingRunsNothing() {
    connection.execute("CREATE TEMP TABLE t(a DECIMAL(5,2))");
    assertThat(connection.describe("INSERT INTO t VALUES ($1)"))
        .isEqualTo(new Description(List.of(), List.of(SqlType.decimal(5, 2))));
    assertThat(connection.describe("INSERT INTO t FROM read_parquet($1)").columns()).isEmpty();
    Description open = connection.describe("SELECT a, $1 AS b FROM t");
    assertThat(open.columns()).extracting(ResultColumn::name).containsExactly("a", "b");
    assertThat(open.parameters()).containsOnlyNulls().hasSize(1);
    assertThat(text("SELECT count(*) FROM t")).isEqualTo("0");
  }

  @Test
  void cancelStopsAStatementThatReportsProgress() {
    CompletableFuture<LakeException> running =
        CompletableFuture.supplyAsync(
            () -> failure(() -> text("SELECT sum(hash(range)) FROM range(20000000000)")));
    while (connection.progress() <= 0 && !running.isDone()) {
      Thread.onSpinWait();
    }
    connection.cancel();
    assertThat(running.join().kind()).isEqualTo(Kind.CANCELLED);
    assertThat(text("SELECT 1")).isEqualTo("1");
  }

  @Test
  void cancelStopsFetchingButNoLaterStatement() {
    Rows rows = open(ENDLESS);
    connection.cancel();
    assertThat(failure(() -> count(rows)).kind()).isEqualTo(Kind.CANCELLED);
    connection.cancel();
    assertThat(text("SELECT 1")).isEqualTo("1");
  }

  @Test
  void aStatementOfTenMegabytesRuns() {
    assertThat(text("SELECT length('" + "x".repeat(10_000_000) + "')")).isEqualTo("10000000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SYNTAX | SELECT FROM WHERE
          NO_SUCH_TABLE | FROM nothing
          NO_SUCH_COLUMN | SELECT nothing FROM t
          NO_SUCH_COLUMN | SELECT t.nothing FROM t
          NO_SUCH_FUNCTION | SELECT nothing()
          NO_SUCH_FUNCTION | FROM nothing()
          NO_SUCH_FUNCTION | SELECT abs(1, 2)
          NO_SUCH_SCHEMA | CREATE TABLE nothing.t(a INTEGER)
          NO_SUCH_SCHEMA | USE nothing
          NO_SUCH_CATALOG | CREATE SCHEMA nothing.s
          NO_SUCH_OBJECT | SELECT 1::nothing
          NO_SUCH_OBJECT | SET nothing = 1
          ALREADY_EXISTS | CREATE TEMP TABLE t(a INTEGER)
          INVALID_STATEMENT | SELECT a, count(*) FROM t
          CANNOT_CONVERT | SELECT 'x'::INTEGER
          OUT_OF_RANGE | SELECT 300::TINYINT
          OUT_OF_RANGE | SELECT 300::DECIMAL(2,1)
          OUT_OF_RANGE | SELECT 2147483647 + 1
          DIVISION_BY_ZERO | SELECT 1 // 0
          NULL_NOT_ALLOWED | INSERT INTO t VALUES (NULL)
          CONSTRAINT_VIOLATED | INSERT INTO t VALUES (1), (1)
          TOO_MANY_ROWS | SELECT (FROM range(2))
          WRONG_PARAMETERS | SELECT $1
          MISSING_FILE | FROM 'no/such.parquet'
          TRANSACTION_STATE | COMMIT
          """)
  void errorsHaveTheirKindAndLeaveTheConnectionUsable(Kind kind, String sql) {
    connection.execute("CREATE TEMP TABLE t(a INTEGER PRIMARY KEY)");
    LakeException failure = failure(() -> texts(sql));
    assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    assertThat(text("SELECT count(*) FROM t")).isEqualTo("0");
  }

  @Test
  void tooDeepAnExpressionIsTooComplex() {
    assertThat(text("SELECT 1" + "+1".repeat(900))).isEqualTo("901");
    for (String sql :
        List.of("SELECT 1" + "+1".repeat(1100), "SELECT 1" + " EXCEPT SELECT 2".repeat(1100))) {
      LakeException failure = failure(() -> text(sql));
      assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(Kind.TOO_COMPLEX);
    }
  }

  @Test
  void damagedParquetFilesAreCorrupt(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.parquet");
    connection.execute("COPY (FROM range(10000)) TO " + Quote.text(file.toString()));
    byte[] whole = Files.readAllBytes(file);
    byte[] header = whole.clone();
    Arrays.fill(header, 4, 200, (byte) 0);
    byte[] page = whole.clone();
    Arrays.fill(page, 100, 2000, (byte) -1);
    byte[] footer = whole.clone();
    Arrays.fill(footer, whole.length - 200, whole.length - 8, (byte) -1);
    for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(whole, 500), header, page, footer)) {
      Path copy = Files.write(Files.createTempFile(folder, "", ".parquet"), damaged);
      LakeException failure = failure(() -> texts("FROM read_parquet($1)", copy.toString()));
      assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(Kind.CORRUPT);
    }
  }
}
