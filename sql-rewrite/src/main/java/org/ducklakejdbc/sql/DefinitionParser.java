package org.ducklakejdbc.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.Definition.IfExists;
import org.ducklakejdbc.sql.Target.Existence;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Lazy;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;

/** Parses CREATE, DROP, ALTER and COMMENT. */
final class DefinitionParser {
  private final Tokens tokens;
  private final Range range;
  private final TokenCursor cursor;

  DefinitionParser(Tokens tokens, Range range) {
    this.tokens = tokens;
    this.range = range;
    this.cursor = new TokenCursor(tokens, range);
  }

  LakeStatement parse() {
    String verb = cursor.skip();
    boolean replaces = cursor.accept("or", "replace");
    boolean temporary =
        cursor.accept("temp")
            || cursor.accept("temporary")
            || cursor.accept("local", "temporary")
            || cursor.accept("local", "temp");
    if (cursor.at("secret") || cursor.at("persistent")) {
      return new SecretParser(cursor, range).parse(verb, replaces);
    } else if (cursor.at("database")) {
      return new LakeStatement.Read(Query.parse(tokens, range, range.to()), true);
    }
    if (!verb.equals("create")) {
      return change(verb);
    }
    boolean recursive = cursor.accept("recursive");
    cursor.accept("unique");
    int kindToken = cursor.index();
    String kind = cursor.skip();
    boolean ifNotExists = cursor.accept("if", "not", "exists");
    IfExists ifExists = IfExists.of(replaces, ifNotExists);
    if (!Set.of(
            "schema", "table", "view", "macro", "function", "index", "trigger", "sequence", "type")
        .contains(kind)) {
      throw tokens.unexpected(kindToken);
    }
    if (kind.equals("index") || kind.equals("trigger")) {
      cursor.untilKeyword(Set.of("on"));
      cursor.expect("on");
      return refused(
          new Target(Target.Kind.RELATION, cursor.path(), Existence.EXISTING), kind, range.to());
    }
    List<String> name = cursor.path();
    Target target =
        new Target(
            kindOf(kind),
            name,
            temporary
                    || (name.size() > 1 && Names.same(name.get(0), "temp") && !kind.equals("table"))
                ? Existence.NEW_TEMPORARY
                : Existence.NEW);
    Range rest = cursor.rest();
    int body =
        kind.equals("table") || kind.equals("view") || kind.equals("type")
            ? Math.min(rest.to(), tokens.findKeyword(rest, Set.of("as")) + 1)
            : rest.from();
    Query whole = Query.parse(tokens, range, body);
    if (target.existence() == Existence.NEW_TEMPORARY
        && !recursive
        && (kind.equals("view") || target.kind() == Target.Kind.MACRO)) {
      return new LakeStatement.DefineTemporary(
          target, ifNotExists, whole, Query.parse(tokens, rest, body));
    }
    Supplier<Write> write =
        switch (kind) {
          case "schema" ->
              () -> {
                new TokenCursor(tokens, rest).expectEnd();
                return new Definition.CreateSchema(name, ifExists);
              };
          case "table" -> () -> TableParser.create(new TokenCursor(tokens, rest), name, ifExists);
          case "view" ->
              () -> RoutineParser.view(new TokenCursor(tokens, rest), name, ifExists, recursive);
          case "macro", "function" ->
              () -> RoutineParser.macro(new TokenCursor(tokens, rest), name, ifExists);
          default -> refusal(kind);
        };
    return new LakeStatement.Modify(target, whole, Lazy.of(write), false);
  }

  private LakeStatement change(String verb) {
    cursor.accept("on");
    cursor.accept("materialized");
    String kind = cursor.skip();
    boolean returnsTable = kind.equals("macro") && cursor.accept("table");
    boolean ifExists = cursor.accept("if", "exists");
    List<String> name = cursor.path();
    List<String> owner =
        kind.equals("column") && name.size() > 1 ? name.subList(0, name.size() - 1) : name;
    Target target = new Target(kindOf(kind), owner, Existence.EXISTING);
    Range rest = cursor.rest();
    if (target.kind() == Target.Kind.OTHER) {
      return refused(target, kind, rest.from());
    }
    Definition.Noun noun =
        returnsTable
            ? Definition.Noun.TABLE_MACRO
            : kind.equals("function")
                ? Definition.Noun.MACRO
                : Definition.Noun.valueOf(kind.toUpperCase(Locale.ROOT));
    Supplier<Write> write =
        () ->
            switch (verb) {
              case "drop" -> drop(noun, name, ifExists, new TokenCursor(tokens, rest));
              case "alter" ->
                  new Definition.Alter(noun, name, ifExists, AlterationParser.steps(tokens, rest));
              default -> comment(noun, name, new TokenCursor(tokens, rest));
            };
    return new LakeStatement.Modify(
        target, Query.parse(tokens, range, rest.from()), Lazy.of(write), false);
  }

  private static Write drop(
      Definition.Noun noun, List<String> first, boolean ifExists, TokenCursor rest) {
    List<List<String>> names = new ArrayList<>(List.of(first));
    while (rest.accept(",")) {
      names.add(rest.path());
    }
    boolean cascade = !rest.accept("restrict") && rest.accept("cascade");
    rest.expectEnd();
    return new Definition.Drop(noun, names, ifExists, cascade);
  }

  private static Write comment(Definition.Noun noun, List<String> name, TokenCursor rest) {
    rest.expect("is");
    if (rest.atEnd()) {
      throw rest.unexpected(": expected a string or NULL");
    }
    return new Definition.Comment(noun, name, new Expression(rest.tokens(), rest.rest()));
  }

  private static Target.Kind kindOf(String keyword) {
    return switch (keyword) {
      case "schema" -> Target.Kind.SCHEMA;
      case "table", "view", "column" -> Target.Kind.RELATION;
      case "macro", "function" -> Target.Kind.MACRO;
      default -> Target.Kind.OTHER;
    };
  }

  private LakeStatement refused(Target target, String keyword, int body) {
    return new LakeStatement.Modify(
        target, Query.parse(tokens, range, body), refusal(keyword), false);
  }

  private static Supplier<Write> refusal(String keyword) {
    return () -> {
      throw Refusals.of(keyword);
    };
  }
}
