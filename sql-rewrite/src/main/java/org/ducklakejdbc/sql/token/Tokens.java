package org.ducklakejdbc.sql.token;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one statement, addressed by index. Brackets, and CASE with its END, know their
 * partners. An index out of range is a token of kind {@link TokenKind#NONE}.
 */
public final class Tokens {
  /** The engine's parser and binder recurse on the native stack, and crash when it overflows. */
  public static final int MAX_NESTING = 128;

  private static final int MAX_PARAMETERS = 1_000_000;

  private final String sql;
  private TokenKind[] kinds = new TokenKind[32];
  private @Nullable String[] keys = new String[32];
  private int[] starts = new int[32];
  private int[] ends = new int[32];

  /** The partner of an opening token, or the number of a parameter. */
  private int[] links = new int[32];

  private final Map<String, Integer> parameterNames = new HashMap<>();
  private int size;
  private int parameterCount;
  private int depth;

  public Tokens(String sql) {
    this.sql = sql;
    Lexer lexer = new Lexer(sql);
    Deque<Integer> open = new ArrayDeque<>();
    Map<String, String> distinctKeys = new HashMap<>();
    for (TokenKind kind = lexer.next(); kind != TokenKind.NONE; kind = lexer.next()) {
      int index = add(kind, lexer.start(), lexer.end());
      if (kind == TokenKind.WORD || kind == TokenKind.SYMBOL) {
        String key = distinctKeys.computeIfAbsent(text(index), Names::fold);
        keys[index] = key;
        pair(index, key, open);
      } else if (kind == TokenKind.PARAMETER) {
        number(index);
      }
    }
    lexer.checkClosed();
    open.removeIf(index -> is(index, "case"));
    if (!open.isEmpty()) {
      throw Kind.SYNTAX.error(
          "Syntax error at end of input: \"" + text(open.element()) + "\" is not closed");
    }
    if (sql.indexOf('\0') >= 0) {
      throw Kind.SYNTAX.error(
          "Syntax error: SQL cannot hold a NUL character. Bind the value, or write chr(0)");
    }
  }

  private int add(TokenKind kind, int start, int end) {
    if (size == kinds.length) {
      kinds = Arrays.copyOf(kinds, size * 2);
      keys = Arrays.copyOf(keys, size * 2);
      starts = Arrays.copyOf(starts, size * 2);
      ends = Arrays.copyOf(ends, size * 2);
      links = Arrays.copyOf(links, size * 2);
    }
    kinds[size] = kind;
    starts[size] = start;
    ends[size] = end;
    return size++;
  }

  private void pair(int index, String key, Deque<Integer> open) {
    switch (key) {
      case "(", "[", "{", "case" -> {
        if (!key.equals("case") || isKeyword(index)) {
          open.push(index);
          depth = Math.max(depth, open.size());
          checkNesting(depth);
        }
      }
      case "end" -> {
        if (isKeyword(index) && !open.isEmpty() && is(open.element(), "case")) {
          links[open.pop()] = index;
        }
      }
      case ")", "]", "}" -> {
        while (!open.isEmpty() && is(open.element(), "case")) {
          open.pop();
        }
        if (open.isEmpty() || "([{".indexOf(key(open.element())) != ")]}".indexOf(key)) {
          throw unexpected(index);
        }
        links[open.pop()] = index;
      }
      default -> {}
    }
  }

  public static void checkNesting(int depth) {
    if (depth > MAX_NESTING) {
      throw Kind.TOO_COMPLEX.error(
          "The statement nests brackets, CASE expressions and views more than "
              + MAX_NESTING
              + " deep");
    }
  }

  /** Numbers a parameter as DuckDB does. */
  private void number(int index) {
    String label = text(index).substring(1);
    long number;
    if (label.isEmpty()) {
      number = parameterCount + 1L;
    } else if (Lexer.isDigit(label.charAt(0))) {
      number = label.length() > 9 ? Long.MAX_VALUE : Long.parseLong(label);
    } else {
      number = parameterNames.computeIfAbsent(Names.fold(label), name -> parameterCount + 1);
    }
    if (number < 1 || number > MAX_PARAMETERS) {
      throw Kind.SYNTAX.error(
          "Parameters are numbered from 1 to "
              + MAX_PARAMETERS
              + ", so "
              + text(index)
              + " is not one");
    }
    links[index] = (int) number;
    parameterCount = Math.max(parameterCount, links[index]);
  }

  public String sql() {
    return sql;
  }

  public int size() {
    return size;
  }

  /** The deepest nesting of brackets and CASE. */
  public int depth() {
    return depth;
  }

  public int parameterCount() {
    return parameterCount;
  }

  /** The number, from 1, of a parameter token. */
  public int parameter(int index) {
    return links[index];
  }

  public OptionalInt parameterNamed(String name) {
    Integer number = parameterNames.get(Names.fold(name));
    return number == null ? OptionalInt.empty() : OptionalInt.of(number);
  }

  public TokenKind kind(int index) {
    return index < 0 || index >= size ? TokenKind.NONE : kinds[index];
  }

  /** A word in lower case, or a symbol; for any other token, nothing. */
  public String key(int index) {
    return index < 0 || index >= size ? "" : requireNonNullElse(keys[index], "");
  }

  public boolean is(int index, String key) {
    return key(index).equals(key);
  }

  /** After a dot or AS, even a reserved word is a name. */
  private boolean isKeyword(int index) {
    return !is(index - 1, ".") && !is(index - 1, "as");
  }

  /** Like {@link #key}, but nothing for a word that stands where only a name can. */
  public String keyword(int index) {
    return kind(index) != TokenKind.WORD || isKeyword(index) ? key(index) : "";
  }

  public boolean isName(int index) {
    return kind(index) == TokenKind.WORD || kind(index) == TokenKind.QUOTED_NAME;
  }

  /** A name or a string without its quotes. */
  public String value(int index) {
    String text = text(index);
    if (kind(index) != TokenKind.QUOTED_NAME && kind(index) != TokenKind.STRING) {
      return text;
    }
    if (text.charAt(0) == '$') {
      int tag = text.indexOf('$', 1) + 1;
      return text.substring(tag, text.length() - tag);
    }
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace(quote + quote, quote);
  }

  public int start(int index) {
    return index >= size ? sql.length() : starts[index];
  }

  public int end(int index) {
    return ends[index];
  }

  public String text(int index) {
    return sql.substring(starts[index], ends[index]);
  }

  /** The user's text of some tokens, with parameters as {@code $n} so that it can stand alone. */
  public String text(Range range) {
    if (range.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    int copied = starts[range.from()];
    for (int index = range.from(); parameterCount > 0 && index < range.to(); index++) {
      if (kinds[index] == TokenKind.PARAMETER) {
        text.append(sql, copied, starts[index]).append(" $").append(links[index]).append(' ');
        copied = ends[index];
      }
    }
    return text.append(sql, copied, ends[range.to() - 1]).toString();
  }

  /** The token after this one or, if it opens a group, after the group. */
  public int after(int index) {
    return (index < size && kinds[index] != TokenKind.PARAMETER && links[index] > 0
            ? links[index]
            : index)
        + 1;
  }

  /** The tokens between an opening token and its partner. */
  public Range inside(int opening) {
    return new Range(opening + 1, Math.max(opening + 1, links[opening]));
  }

  public Range all() {
    return new Range(0, size);
  }

  /** The first token of a range, outside its groups, that passes a test; else the range's end. */
  public int find(Range range, IntPredicate test) {
    int index = range.from();
    while (index < range.to() && !test.test(index)) {
      index = after(index);
    }
    return Math.min(index, range.to());
  }

  public int findKeyword(Range range, Set<String> keywords) {
    return find(range, index -> keywords.contains(keyword(index)));
  }

  /** The parts of a range between its commas. A comma may trail. */
  public List<Range> split(Range range) {
    List<Range> parts = new ArrayList<>();
    for (int from = range.from(); from < range.to(); ) {
      int comma = find(new Range(from, range.to()), index -> is(index, ","));
      parts.add(new Range(from, comma));
      from = comma + 1;
    }
    return parts;
  }

  /** Where the dotted name that starts at a token ends. */
  public int endOfPath(int index) {
    int end = index + 1;
    while (is(end, ".") && isName(end + 1)) {
      end += 2;
    }
    return end;
  }

  /** The parts of a dotted name. */
  public List<String> path(Range range) {
    List<String> parts = new ArrayList<>(2);
    for (int index = range.from(); index < range.to(); index += 2) {
      parts.add(value(index));
    }
    return parts;
  }

  public LakeException unexpected(int index) {
    return unexpected(index, "");
  }

  public LakeException unexpected(int index, String detail) {
    String place =
        index >= size
            ? "at end of input"
            : "at or near \""
                + sql.substring(starts[index], Math.min(ends[index], starts[index] + 80))
                + "\"";
    return Kind.SYNTAX.error("Syntax error " + place + detail);
  }
}
