package org.ducklakejdbc.sql;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/** Parses ATTACH, DETACH and COPY FROM DATABASE, each from after its first word. */
final class DatabaseParser {
  private static final Map<String, String> SYNONYMS =
      Map.of("readonly", "read_only", "readwrite", "read_write");

  private final Tokens tokens;
  private final TokenCursor cursor;
  private final Range range;

  DatabaseParser(TokenCursor cursor, Range range) {
    this.tokens = cursor.tokens();
    this.cursor = cursor;
    this.range = range;
  }

  LakeStatement attach() {
    try {
      return attachment();
    } catch (LakeException quotesAToken) {
      throw Kind.SYNTAX.error(
          "Syntax error in ATTACH, which is not quoted because it may hold a password. The form is"
              + " ATTACH [OR REPLACE] [IF NOT EXISTS] 'path' [AS name] [(option value, …)]");
    }
  }

  private LakeStatement attachment() {
    boolean replaces = cursor.accept("or", "replace");
    boolean skips = cursor.accept("if", "not", "exists");
    cursor.accept("database");
    int path = cursor.index();
    if (tokens.kind(path) != TokenKind.STRING && tokens.kind(path) != TokenKind.PARAMETER) {
      throw cursor.unexpected("");
    }
    cursor.skip();
    String name = cursor.accept("as") ? cursor.label() : null;
    Map<String, Expression> options = cursor.at("(") ? options(tokens, cursor.group()) : Map.of();
    cursor.expectEnd();
    return new LakeStatement.Attach(
        new Expression(tokens, Range.of(path)),
        name,
        options,
        Definition.IfExists.of(replaces, skips),
        tokens.text(range.endingAt(path)),
        tokens.text(range.startingAt(path + 1)));
  }

  /** A list of options, by their folded names. */
  static Map<String, Expression> options(Tokens tokens, Range list) {
    Map<String, Expression> options = new LinkedHashMap<>();
    for (Range option : tokens.split(list)) {
      TokenCursor words = new TokenCursor(tokens, option);
      String name = Names.fold(words.label());
      options.put(SYNONYMS.getOrDefault(name, name), value(tokens, words.rest()));
    }
    return options;
  }

  /** An option without a value is true, and a bare word is text. */
  static Expression value(Tokens tokens, Range value) {
    if (value.isEmpty()) {
      return Expression.of("'true'");
    }
    if (value.length() > 1
        && !tokens.isName(value.from())
        && !Set.of("(", "-", "[", "{").contains(tokens.key(value.from()))
        && !Set.of("||", "::").contains(tokens.key(value.from() + 1))) {
      throw tokens.unexpected(value.from());
    }
    return new Expression(tokens, value).withWordAsText();
  }

  LakeStatement detach() {
    if (cursor.index() + 1 < range.to()) {
      cursor.accept("database");
    }
    cursor.accept("if", "exists");
    String name = cursor.label();
    cursor.expectEnd();
    return new LakeStatement.Detach(name, Query.parse(tokens, range, range.to()));
  }

  LakeStatement copy() {
    cursor.expect("from", "database");
    String source = cursor.label();
    cursor.expect("to");
    String target = cursor.label();
    boolean onlySchema = cursor.accept("(", "schema", ")");
    boolean onlyData = !onlySchema && cursor.accept("(", "data", ")");
    cursor.expectEnd();
    return new LakeStatement.CopyDatabase(
        source, target, !onlyData, !onlySchema, Query.parse(tokens, range, range.to()));
  }
}
