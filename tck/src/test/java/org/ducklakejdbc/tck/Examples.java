package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ducklakejdbc.tck.harness.Sql;

/** The SQL in the manual. Comment lines after a query are the rows that it gives. */
public final class Examples {
  private static final Pattern STATEMENT = Pattern.compile("([^;]+);\\n((?:-- .*\\n)*)");

  private Examples() {}

  public static String page(String name) throws IOException {
    return Files.readString(Path.of("../docs", name + ".md"));
  }

  public static List<String> blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  public static void play(List<String> blocks, Connection connection) throws SQLException {
    List<MatchResult> statements = STATEMENT.matcher(String.join("", blocks)).results().toList();
    assertThat(statements).isNotEmpty();
    for (MatchResult statement : statements) {
      String sql = statement.group(1).strip();
      List<String> shown = statement.group(2).lines().map(line -> line.substring(3)).toList();
      if (shown.isEmpty()) {
        Sql.execute(connection, sql);
      } else if (sql.startsWith("EXPLAIN")) {
        assertRows(connection, sql).containsAll(shown);
      } else {
        assertRows(connection, sql).isEqualTo(shown);
      }
    }
  }
}
