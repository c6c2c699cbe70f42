package org.ducklakejdbc.tck.sql;

import static org.ducklakejdbc.tck.SqlAssertions.assertRows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the SQL of the manual's pages that start without a lake. */
class ManualPagesTest {
  @ParameterizedTest
  @CsvSource({
    "several-lakes.md, SELECT total FROM fresh.orders, 250",
    "functions.md, SELECT file_count FROM table_info(), 1"
  })
  void theExamplesRun(String page, String query, String row, @TempDir Path folder)
      throws Exception {
    String text = Files.readString(Path.of("../docs", page));
    try (Connection connection = DriverManager.getConnection(Lake.URL_PREFIX)) {
      for (MatchResult block :
          Pattern.compile("(?s)```sql\n(.*?)```").matcher(text).results().toList()) {
        Sql.execute(
            connection,
            block
                .group(1)
                .replaceAll("ATTACH '(\\w+:)*", "$0" + Matcher.quoteReplacement(folder + "/")));
      }
      assertRows(connection, query).containsExactly(row);
    }
  }
}
