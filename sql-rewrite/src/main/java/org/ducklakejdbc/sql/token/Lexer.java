package org.ducklakejdbc.sql.token;

import java.util.function.IntPredicate;
import org.ducklakejdbc.metadata.LakeException;
import org.jspecify.annotations.Nullable;

/** Cuts SQL into tokens where DuckDB does, skipping blanks and comments. */
public final class Lexer {
  private static final String OPERATOR_CHARACTERS = "~!@#^&|+-*/%<>=";
  private static final String RARE_OPERATOR_CHARACTERS = "~!@#^&|%";

  private final String sql;
  private int start;
  private int end;
  private @Nullable String unclosed;

  public Lexer(String sql) {
    this.sql = sql;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Throws if the text ended inside a string, a name or a comment. */
  public void checkClosed() {
    if (unclosed != null) {
      throw LakeException.Kind.SYNTAX.error("Syntax error: unterminated " + unclosed);
    }
  }

  /** Moves to the next token. */
  public TokenKind next() {
    skipBlanks();
    start = end;
    if (end == sql.length()) {
      return TokenKind.NONE;
    }
    char first = sql.charAt(end++);
    if (first == '\'' || first == '"' || first == '`') {
      quoted(first, false);
      return first == '\'' ? TokenKind.STRING : TokenKind.QUOTED_NAME;
    } else if (at(end) == '\'' && "eEbBxXnN".indexOf(first) >= 0) {
      end++;
      quoted('\'', first == 'e' || first == 'E');
      return TokenKind.CODED_STRING;
    } else if (isDigit(first) || (first == '.' && isDigit(at(end)))) {
      return number(first);
    } else if (startsWord(first)) {
      skipWhile(next -> startsWord(next) || isDigit(next) || next == '$');
      return TokenKind.WORD;
    } else if (first == '?') {
      skipWhile(Lexer::isDigit);
      return TokenKind.PARAMETER;
    } else if (first == '$') {
      return dollar();
    } else if (first == ':' && (at(end) == ':' || at(end) == '=')) {
      end++;
    } else if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
      operator();
    }
    return TokenKind.SYMBOL;
  }

  private void skipBlanks() {
    while (true) {
      skipWhile(Lexer::isBlank);
      if (sql.startsWith("--", end)) {
        skipWhile(next -> next != '\n' && next != '\r');
      } else if (sql.startsWith("/*", end)) {
        blockComment();
      } else {
        return;
      }
    }
  }

  private void blockComment() {
    int depth = 0;
    do {
      if (end == sql.length()) {
        unclosed = "comment";
        return;
      }
      int change = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private void quoted(char quote, boolean backslashEscapes) {
    while (end < sql.length()) {
      char next = sql.charAt(end++);
      if (next == quote && at(end) != quote) {
        return;
      }
      if (next == quote || (backslashEscapes && next == '\\')) {
        end++;
      }
    }
    end = sql.length();
    unclosed = quote == '\'' ? "string" : "quoted name";
  }

  private TokenKind number(char first) {
    digits();
    if (first != '.' && at(end) == '.') {
      end++;
      digits();
    }
    int exponent = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
    if ((at(end) == 'e' || at(end) == 'E') && isDigit(at(exponent))) {
      end = exponent;
      digits();
    }
    return TokenKind.NUMBER;
  }

  private void digits() {
    while (isDigit(at(end)) || (at(end) == '_' && isDigit(at(end + 1)))) {
      end++;
    }
  }

  private TokenKind dollar() {
    boolean numbered = isDigit(at(end));
    skipWhile(next -> isDigit(next) || (!numbered && startsWord(next)));
    if (numbered || at(end) != '$') {
      return end - start > 1 ? TokenKind.PARAMETER : TokenKind.SYMBOL;
    }
    String tag = sql.substring(start, ++end);
    int closing = sql.indexOf(tag, end);
    if (closing < 0) {
      unclosed = "string";
    }
    end = closing < 0 ? sql.length() : closing + tag.length();
    return TokenKind.STRING;
  }

  private void operator() {
    boolean rare = RARE_OPERATOR_CHARACTERS.indexOf(at(start)) >= 0;
    int withoutSigns = end;
    while (OPERATOR_CHARACTERS.indexOf(at(end)) >= 0
        && !sql.startsWith("--", end)
        && !sql.startsWith("/*", end)) {
      char next = sql.charAt(end++);
      rare |= RARE_OPERATOR_CHARACTERS.indexOf(next) >= 0;
      if (next != '+' && next != '-') {
        withoutSigns = end;
      }
    }
    // In "a=-1" the sign belongs to the number. A run of signs alone stays whole: it is never read.
    if (!rare && (withoutSigns > start + 1 || (at(start) != '+' && at(start) != '-'))) {
      end = withoutSigns;
    }
  }

  private void skipWhile(IntPredicate test) {
    while (end < sql.length() && test.test(sql.charAt(end))) {
      end++;
    }
  }

  private char at(int position) {
    return position < sql.length() ? sql.charAt(position) : 0;
  }

  static boolean isDigit(int next) {
    return next >= '0' && next <= '9';
  }

  private static boolean startsWord(int next) {
    return (next >= 'a' && next <= 'z')
        || (next >= 'A' && next <= 'Z')
        || next == '_'
        || (next >= 0x80 && !isBlank(next));
  }

  /** Includes the spaces that word processors insert and the byte order mark, as in DuckDB. */
  private static boolean isBlank(int next) {
    return next == ' '
        || (next >= '\t' && next <= '\r')
        || (next >= 0x2000 && next <= 0x200F)
        || next == 0xA0
        || next == 0x202F
        || next == 0x205F
        || next == 0x2060
        || next == 0x3000
        || next == 0xFEFF;
  }
}
