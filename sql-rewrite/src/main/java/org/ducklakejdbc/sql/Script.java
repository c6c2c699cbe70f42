package org.ducklakejdbc.sql;

import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.sql.escape.Escapes;
import org.ducklakejdbc.sql.token.Lexer;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TextCache;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/** Cuts SQL text into statements. */
public final class Script {
  private static final TextCache<List<Command>> PARSED = new TextCache<>(Script::split);

  private static final TextCache<String> TRANSLATED = new TextCache<>(Script::translate);

  /** Where a statement is, from its first token to its last. */
  private record Span(int start, int end) {
    String of(String sql) {
      return sql.substring(start, end);
    }
  }

  private Script() {}

  /** The statements of a text; none if it holds only blanks and comments. */
  public static List<Command> parse(String sql) {
    return PARSED.get(sql);
  }

  /** The text with JDBC's escapes turned into SQL. */
  public static String withoutEscapes(String sql) {
    return sql.indexOf('{') < 0 ? sql : TRANSLATED.get(sql);
  }

  private static String translate(String sql) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Span statement : spans(sql)) {
      text.append(sql, copied, statement.start).append(Escapes.translate(statement.of(sql)));
      copied = statement.end;
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  private static List<Command> split(String sql) {
    return spans(sql).stream().map(statement -> StatementParser.parse(statement.of(sql))).toList();
  }

  private static List<Span> spans(String sql) {
    List<Span> spans = new ArrayList<>();
    Lexer lexer = new Lexer(sql);
    int start = -1;
    int end = -1;
    while (lexer.next() != TokenKind.NONE) {
      if (sql.charAt(lexer.start()) != ';') {
        start = start < 0 ? lexer.start() : start;
        end = lexer.end();
      } else if (start >= 0) {
        spans.add(new Span(start, end));
        start = -1;
      }
    }
    lexer.checkClosed();
    if (start >= 0) {
      spans.add(new Span(start, end));
    }
    return spans;
  }

  /** The dotted names in a text, with commas between them. */
  public static List<List<String>> parseNames(String text) {
    Tokens tokens = new Tokens(text);
    List<List<String>> names = new ArrayList<>();
    for (Range part : tokens.split(tokens.all())) {
      TokenCursor cursor = new TokenCursor(tokens, part);
      names.add(cursor.path());
      cursor.expectEnd();
    }
    return names;
  }

  /** A table's name given as a string. Text that is no dotted name, such as a path, is one name. */
  public static List<String> parseName(String text) {
    try {
      List<List<String>> names = parseNames(text);
      return names.size() == 1 ? names.get(0) : List.of(text);
    } catch (LakeException notAName) {
      return List.of(text);
    }
  }
}
