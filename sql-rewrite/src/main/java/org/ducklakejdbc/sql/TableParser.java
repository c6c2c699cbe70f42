package org.ducklakejdbc.sql;

import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.Definition.ColumnDefinition;
import org.ducklakejdbc.sql.Definition.IfExists;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;

/** Parses what follows the name in CREATE TABLE. */
final class TableParser {
  private static final Set<String> TABLE_CONSTRAINTS =
      Set.of("constraint", "primary", "unique", "foreign", "check");
  private static final Set<String> COLUMN_OPTIONS =
      Set.of(
          "not",
          "null",
          "default",
          "constraint",
          "primary",
          "unique",
          "check",
          "references",
          "collate",
          "using",
          "generated",
          "as");

  private TableParser() {}

  static Write create(TokenCursor cursor, List<String> name, IfExists ifExists) {
    Tokens tokens = cursor.tokens();
    Range list = cursor.at("(") ? cursor.group() : null;
    List<Alteration> clauses = AlterationParser.clauses(cursor);
    if (cursor.accept("as")) {
      Range rest = cursor.rest();
      boolean withoutData =
          rest.length() > 3
              && new TokenCursor(tokens, rest.startingAt(rest.to() - 3)).at("with", "no", "data");
      boolean withData =
          rest.length() > 2
              && new TokenCursor(tokens, rest.startingAt(rest.to() - 2)).at("with", "data");
      List<String> names =
          list == null
              ? List.of()
              : new TokenCursor(tokens, new Range(list.from() - 1, list.to() + 1)).nameList();
      return new Definition.CreateTableAs(
          name,
          ifExists,
          names,
          clauses,
          tokens.text(rest.endingAt(rest.to() - (withoutData ? 3 : withData ? 2 : 0))),
          !withoutData);
    }
    cursor.expectEnd();
    if (list == null || list.isEmpty()) {
      throw cursor.unexpected(": a table needs at least one column");
    }
    return new Definition.CreateTable(
        name,
        ifExists,
        tokens.split(list).stream().map(part -> column(new TokenCursor(tokens, part))).toList(),
        clauses);
  }

  private static ColumnDefinition column(TokenCursor cursor) {
    refuseConstraint(cursor);
    return definition(cursor, cursor.name());
  }

  /** Throws if a table's constraint comes next. */
  static void refuseConstraint(TokenCursor cursor) {
    if (TABLE_CONSTRAINTS.contains(cursor.peek())) {
      skipConstraintName(cursor);
      throw Refusals.of(cursor.atEnd() ? "primary" : cursor.peek());
    }
  }

  /** A column's type and options. */
  static ColumnDefinition definition(TokenCursor cursor, String name) {
    Tokens tokens = cursor.tokens();
    Range type = cursor.untilKeyword(COLUMN_OPTIONS);
    boolean nullable = true;
    Expression defaultValue = null;
    while (!cursor.atEnd()) {
      skipConstraintName(cursor);
      if (cursor.accept("not", "null")) {
        nullable = false;
      } else if (cursor.accept("default") && !cursor.atEnd()) {
        int start = cursor.index();
        cursor.skip();
        defaultValue =
            new Expression(tokens, cursor.untilKeyword(COLUMN_OPTIONS).startingAt(start));
      } else if (!cursor.accept("null")) {
        throw COLUMN_OPTIONS.contains(cursor.peek()) && !cursor.at("not")
            ? Refusals.of(cursor.peek())
            : cursor.unexpected("");
      }
    }
    if (type.isEmpty()) {
      throw tokens.unexpected(type.from(), ": column \"" + name + "\" needs a type");
    }
    return new ColumnDefinition(name, typeName(tokens.text(type)), nullable, defaultValue);
  }

  /** Spark has these two names for a database that it does not know. A lake has no such types. */
  private static String typeName(String text) {
    if (Names.same(text, "BIT(1)")) {
      return "BOOLEAN";
    }
    return Names.same(text, "BYTE") ? "TINYINT" : text;
  }

  private static void skipConstraintName(TokenCursor cursor) {
    if (cursor.accept("constraint")) {
      cursor.name();
    }
  }
}
