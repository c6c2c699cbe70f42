package org.ducklakejdbc.sql.escape;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/** Replaces the escapes of one statement, and leaves all its other text as it is. */
public final class Escapes {
  private static final Set<String> KEYWORDS =
      Set.of("d", "t", "ts", "fn", "oj", "escape", "limit", "call");
  private static final Pattern FINER_THAN_MICROSECONDS = Pattern.compile("\\.\\d{6}0*[1-9]");

  /** A function that repeats an argument doubles the text each time that it is nested. */
  private static final int MAX_GROWTH = 100;

  private final Tokens tokens;

  /** A function may reorder or repeat its arguments, which only numbered parameters survive. */
  private final boolean numbersParameters;

  private Escapes(Tokens tokens) {
    this.tokens = tokens;
    this.numbersParameters =
        IntStream.range(0, tokens.size())
            .filter(index -> startsEscape(index) && tokens.is(index + 1, "fn"))
            .flatMap(index -> IntStream.range(index, tokens.after(index)))
            .anyMatch(index -> tokens.kind(index) == TokenKind.PARAMETER);
  }

  public static String translate(String statement) {
    Tokens tokens = new Tokens(statement);
    return new Escapes(tokens).text(tokens.all());
  }

  /** For <code>{? = call f(…)}</code>, the query that gives the value; its escapes remain. */
  public static Optional<String> returnValueQuery(String sql) {
    Tokens tokens = new Tokens(sql);
    if (!returnsValue(tokens, 0)) {
      return Optional.empty();
    }
    int next = tokens.after(0);
    if (next + (tokens.is(next, ";") ? 1 : 0) < tokens.size()) {
      throw tokens.unexpected(next, ": a call that returns a value must stand alone");
    }
    Range call = tokens.inside(0).startingAt(4);
    checkCall(tokens, call);
    String text = sql.substring(tokens.start(call.from()), tokens.end(call.to() - 1));
    return Optional.of("SELECT " + text + missingParentheses(tokens, call));
  }

  private static boolean returnsValue(Tokens tokens, int index) {
    return tokens.is(index, "{")
        && tokens.kind(index + 1) == TokenKind.PARAMETER
        && tokens.is(index + 2, "=")
        && tokens.is(index + 3, "call");
  }

  private static void checkCall(Tokens tokens, Range call) {
    TokenCursor cursor = new TokenCursor(tokens, call);
    cursor.label();
    while (cursor.accept(".")) {
      cursor.label();
    }
    if (!cursor.atEnd()) {
      cursor.group();
      cursor.expectEnd();
    }
  }

  private static String missingParentheses(Tokens tokens, Range call) {
    return tokens.is(call.to() - 1, ")") ? "" : "()";
  }

  /** DuckDB's own braces hold a struct, whose first key is followed by a colon, or follow MAP. */
  private boolean startsEscape(int index) {
    return tokens.is(index, "{")
        && !tokens.is(index - 1, "map")
        && !tokens.is(index + 2, ":")
        && (KEYWORDS.contains(tokens.key(index + 1)) || returnsValue(tokens, index));
  }

  private String text(Range range) {
    if (range.isEmpty()) {
      return "";
    }
    String sql = tokens.sql();
    StringBuilder text = new StringBuilder();
    int copied = tokens.start(range.from());
    for (int index = range.from(); index < range.to(); ) {
      boolean escape = startsEscape(index);
      int next = escape ? tokens.after(index) : index + 1;
      if (escape || (numbersParameters && tokens.kind(index) == TokenKind.PARAMETER)) {
        text.append(sql, copied, tokens.start(index))
            .append(index > range.from() && touchesPrevious(index) ? " " : "")
            .append(escape ? escape(tokens.inside(index)) : "$" + tokens.parameter(index))
            .append(next < range.to() && touchesPrevious(next) ? " " : "");
        copied = tokens.end(next - 1);
        if (text.length() > (long) MAX_GROWTH * sql.length()) {
          throw Kind.TOO_COMPLEX.error("The statement's {fn} escapes nest too deeply");
        }
      }
      index = next;
    }
    return text.append(sql, copied, tokens.end(range.to() - 1)).toString();
  }

  /** Whether two tokens could run into one once a brace between them is gone. */
  private boolean touchesPrevious(int index) {
    return tokens.start(index) == tokens.end(index - 1)
        && !tokens.is(index - 1, "(")
        && !tokens.is(index, ")")
        && !tokens.is(index, ",");
  }

  private String escape(Range inside) {
    Range body = inside.startingAt(inside.from() + 1);
    if (body.isEmpty()) {
      throw tokens.unexpected(inside.to(), ": the escape is empty");
    }
    return switch (tokens.key(inside.from())) {
      case "d" -> "DATE " + string(body);
      case "t" -> "TIME " + string(body);
      case "ts" ->
          (FINER_THAN_MICROSECONDS.matcher(string(body)).find() ? "TIMESTAMP_NS " : "TIMESTAMP ")
              + string(body);
      case "fn" -> function(body);
      case "oj" -> text(body);
      case "escape" -> "ESCAPE " + text(body);
      case "limit" -> "LIMIT " + text(body);
      case "call" -> {
        checkCall(tokens, body);
        yield "CALL " + text(body) + missingParentheses(tokens, body);
      }
      default -> throw Kind.INVALID_STATEMENT.error("Only prepareCall takes {? = call …}");
    };
  }

  private String string(Range body) {
    if (body.length() != 1 || tokens.kind(body.from()) != TokenKind.STRING) {
      throw tokens.unexpected(body.from(), ": a date or time escape takes one string");
    }
    return tokens.text(body.from());
  }

  /** A function that JDBC does not define, or defines as DuckDB does, stays as it is written. */
  private String function(Range call) {
    checkCall(tokens, call);
    Optional<EscapeFunction> known =
        tokens.is(call.from() + 1, ".")
            ? Optional.empty()
            : EscapeFunction.named(tokens.key(call.from()));
    if (known.isEmpty() || known.get().isNative()) {
      return text(call);
    }
    List<Range> arguments =
        call.length() == 1 ? List.of() : tokens.split(tokens.inside(call.from() + 1));
    return known.get().translate(arguments.stream().map(this::text).toList());
  }
}
