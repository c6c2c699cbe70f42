package org.ducklakejdbc.tck.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one of SQLite's logic tests. Its expected rows are SQLite's, so they are passed over. */
final class LogicScript {
  private static final Pattern KEY = Pattern.compile(" (PRIMARY KEY|UNIQUE)\\b");
  private static final Pattern NOT_IN_LAKES =
      Pattern.compile(
          "(CREATE|DROP) (UNIQUE )?(INDEX|TRIGGER) |REINDEX |REPLACE INTO |INSERT OR REPLACE ");

  /** A statement or a query. */
  record Step(String sql, boolean isQuery, boolean keepsOrder) {}

  private LogicScript() {}

  /** The steps that are not for one product only, without keys, indexes and triggers. */
  static List<Step> read(Path file) throws IOException {
    List<Step> steps = new ArrayList<>();
    for (String record : Files.readString(file).split("\\R\\R+", -1)) {
      List<String> lines =
          record
              .lines()
              .filter(line -> !line.startsWith("#") && !line.startsWith("skipif"))
              .takeWhile(line -> !line.equals("----"))
              .toList();
      String head = lines.isEmpty() ? "" : lines.get(0);
      if (head.equals("halt")) {
        break;
      }
      String sql = lines.stream().skip(1).collect(joining("\n"));
      if (head.startsWith("query")) {
        steps.add(
            new Step(
                sql,
                true,
                !head.contains("rowsort")
                    && !head.contains("valuesort")
                    && sql.contains("ORDER BY")));
      } else if (head.startsWith("statement") && !NOT_IN_LAKES.matcher(sql).lookingAt()) {
        steps.add(
            new Step(
                sql.startsWith("CREATE TABLE") ? KEY.matcher(sql).replaceAll("") : sql,
                false,
                false));
      }
    }
    return steps;
  }
}
