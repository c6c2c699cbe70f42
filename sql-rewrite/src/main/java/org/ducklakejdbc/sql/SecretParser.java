package org.ducklakejdbc.sql;

import java.util.Map;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;

/** Parses CREATE SECRET and DROP SECRET, from after the words that precede the kind of object. */
final class SecretParser {
  private final TokenCursor cursor;
  private final Tokens tokens;
  private final Range range;

  SecretParser(TokenCursor cursor, Range range) {
    this.cursor = cursor;
    this.tokens = cursor.tokens();
    this.range = range;
  }

  LakeStatement parse(String verb, boolean replaces) {
    try {
      boolean persistent = cursor.accept("persistent");
      cursor.expect("secret");
      return verb.equals("drop") ? drop() : create(verb, replaces, persistent);
    } catch (LakeException quotesAToken) {
      throw Kind.SYNTAX.error(
          "Syntax error in a statement about a secret, which is not quoted for that reason. The forms are"
              + " CREATE [OR REPLACE] SECRET [IF NOT EXISTS] [name] (TYPE s3, option 'value', …) and DROP SECRET [IF EXISTS] name");
    }
  }

  private LakeStatement create(String verb, boolean replaces, boolean persistent) {
    if (!verb.equals("create")) {
      throw cursor.unexpected("");
    }
    boolean skips = cursor.accept("if", "not", "exists");
    String name = cursor.at("(") || cursor.at("in") ? null : cursor.name();
    boolean stored = cursor.accept("in") && !Names.same(cursor.label(), "memory");
    Map<String, Expression> options = DatabaseParser.options(tokens, cursor.group());
    cursor.expectEnd();
    return new LakeStatement.CreateSecret(
        name, Definition.IfExists.of(replaces, skips), persistent || stored, options, whole());
  }

  private LakeStatement drop() {
    cursor.accept("if", "exists");
    String name = cursor.name();
    if (cursor.accept("from")) {
      cursor.label();
    }
    cursor.expectEnd();
    return new LakeStatement.DropSecret(name, whole());
  }

  private Query whole() {
    return Query.parse(tokens, range, range.to());
  }
}
