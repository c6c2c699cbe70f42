package org.ducklakejdbc.sql.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.sql.token.Lexer;
import org.ducklakejdbc.sql.token.TokenKind;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of the engine's statement: the user's, and values of our own. With file names and
 * constants as parameters, the engine keeps one prepared statement whatever a lookup asks for.
 */
public final class Bindings {
  /**
   * SQL whose parameters are $1 to $n without gaps.
   *
   * @param numbers the number that each had before
   */
  public record Bound(String sql, List<@Nullable Object> values, List<Integer> numbers) {}

  private final List<@Nullable Object> values;

  public Bindings(List<@Nullable Object> userValues) {
    this.values = new ArrayList<>(userValues);
  }

  /** Adds a value and returns the SQL that stands for it. */
  public String add(Object value) {
    values.add(value);
    return "$" + values.size();
  }

  /** For SQL that holds every parameter. */
  public Bound bindAll(String sql) {
    return new Bound(sql, values, IntStream.rangeClosed(1, values.size()).boxed().toList());
  }

  /**
   * For SQL whose parameters are all ours, which are numbers and strings: spells those out again.
   */
  public Bound inline(String sql) {
    String text =
        values.isEmpty()
            ? sql
            : replace(
                sql,
                number ->
                    values.get(number - 1) instanceof String string
                        ? Quote.text(string)
                        : String.valueOf(values.get(number - 1)));
    return new Bound(text, List.of(), List.of());
  }

  /** For SQL that may lack some, which the engine does not allow. */
  public Bound bindSome(String sql) {
    if (values.isEmpty()) {
      return bindAll(sql);
    }
    List<Integer> used = new ArrayList<>(new TreeSet<>(parametersOf(sql).values()));
    return new Bound(
        replace(sql, number -> "$" + (Collections.binarySearch(used, number) + 1)),
        used.stream().map(number -> values.get(number - 1)).toList(),
        used);
  }

  /** Rewritten SQL with something else for each {@code $n}. */
  public static String replace(String sql, IntFunction<String> replacement) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, Integer> place : parametersOf(sql).entrySet()) {
      text.append(sql, copied, place.getKey()).append(replacement.apply(place.getValue()));
      copied = place.getKey() + ("$" + place.getValue()).length();
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** The number of each parameter of rewritten SQL, by its place in the text. */
  private static Map<Integer, Integer> parametersOf(String sql) {
    Map<Integer, Integer> numbers = new LinkedHashMap<>();
    Lexer lexer = new Lexer(sql);
    for (TokenKind kind = lexer.next(); kind != TokenKind.NONE; kind = lexer.next()) {
      if (kind == TokenKind.PARAMETER && sql.startsWith("$", lexer.start())) {
        numbers.put(lexer.start(), Integer.parseInt(sql, lexer.start() + 1, lexer.end(), 10));
      }
    }
    return numbers;
  }
}
