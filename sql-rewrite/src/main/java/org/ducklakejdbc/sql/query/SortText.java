package org.ducklakejdbc.sql.query;

import java.util.List;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.sql.token.Range;

/** The names of columns in a stored sort key. */
public final class SortText {
  private SortText() {}

  public static boolean mentions(String expression, List<String> column) {
    return !mentionsOf(Query.parse(expression), column).isEmpty();
  }

  /** The expression with another name for a column or one of its fields. */
  public static String renamed(String expression, List<String> column, String name) {
    Query query = Query.parse(expression);
    Splices splices = new Splices(query.tokens);
    mentionsOf(query, column)
        .forEach(
            path ->
                splices.replace(Range.of(path.from() + (column.size() - 1) * 2), Quote.name(name)));
    return splices.apply(query.range).strip();
  }

  private static List<Range> mentionsOf(Query query, List<String> column) {
    return query.blocks.get(0).paths.stream()
        .filter(
            range -> {
              List<String> path = query.tokens.path(range);
              return path.size() >= column.size()
                  && IntStream.range(0, column.size())
                      .allMatch(i -> Names.same(path.get(i), column.get(i)));
            })
        .toList();
  }
}
