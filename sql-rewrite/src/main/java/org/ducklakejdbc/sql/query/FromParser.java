package org.ducklakejdbc.sql.query;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.token.Keywords;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** Finds the sources of one FROM clause, and which of them a filter may be applied to. */
final class FromParser {
  private static final Set<String> JOIN_WORDS =
      Set.of(
          "inner",
          "cross",
          "natural",
          "left",
          "right",
          "full",
          "outer",
          "semi",
          "anti",
          "asof",
          "positional",
          "join");
  private static final Set<String> AFTER_CONDITION =
      Set.of(",", "on", "using", "pivot", "unpivot", "when");

  /** Beyond this, the engine's choice of a join order takes minutes and ignores a cancel. */
  private static final int MAX_SOURCES = 150;

  private final QueryParser parser;
  private final Tokens tokens;
  private final Scope scope;
  private final Block block;

  /** The right side of the last join, if that is one table whose unmatched rows the join drops. */
  private @Nullable Source optionalSide;

  FromParser(QueryParser parser, Tokens tokens, Scope scope) {
    this.parser = parser;
    this.tokens = tokens;
    this.scope = scope;
    this.block = scope.block();
  }

  void list(Range range) {
    TokenCursor cursor = new TokenCursor(tokens, range);
    while (!cursor.atEnd()) {
      joins(cursor);
      Range unknown = cursor.until(index -> tokens.is(index, ","));
      block.needsAllRows |= !unknown.isEmpty();
      parser.expression(unknown, scope);
      cursor.skip();
    }
  }

  /** A source and all that is joined to it. */
  void joins(TokenCursor cursor) {
    int first = block.sources.size();
    int awaitedConditions = 0;
    boolean inner = true;
    single(cursor);
    while (true) {
      if (startsJoin(cursor.index()) && !cursor.atEnd()) {
        // In "a LEFT JOIN b JOIN c ON … ON …" the sides are not where they seem to be.
        block.needsAllRows |= awaitedConditions > 0;
        Set<String> words = new HashSet<>();
        while (!words.contains("join") && JOIN_WORDS.contains(cursor.peek())) {
          words.add(cursor.skip());
        }
        inner = join(cursor, words, first);
        awaitedConditions +=
            words.contains("cross") || words.contains("natural") || words.contains("positional")
                ? 0
                : 1;
      } else if (awaitedConditions > 0 && cursor.accept("on")) {
        awaitedConditions--;
        Range condition = cursor.until(this::endsCondition);
        parser.expression(condition, scope);
        if (inner) {
          block.restrictions.add(
              new Block.Restriction(
                  new Condition(tokens, condition), List.copyOf(sourcesFrom(first))));
        } else if (optionalSide != null) {
          optionalSide.ownCondition = new Condition(tokens, condition);
        }
      } else if (awaitedConditions > 0 && cursor.at("using", "(")) {
        awaitedConditions--;
        cursor.skip();
        Range columns = cursor.group();
        tokens
            .split(columns)
            .forEach(column -> block.joinColumns.add(Names.fold(tokens.value(column.from()))));
        parser.expression(columns, scope);
      } else if (awaitedConditions > 0
          && Set.of("nearest", "approx", "exact").contains(cursor.peek())) {
        awaitedConditions--;
        block.needsAllRows = true;
        parser.expression(cursor.until(this::endsCondition), scope);
      } else if (cursor.at("pivot") || cursor.at("unpivot")) {
        parser.notePivot(block);
        cursor.until(index -> tokens.is(index, "("));
        parser.expression(cursor.group(), scope);
        alias(cursor, add(Source.Kind.OTHER, Range.of(cursor.index()), List.of()));
      } else {
        return;
      }
    }
  }

  /** Reads the right side of a join, and returns whether the join is an inner one. */
  private boolean join(TokenCursor cursor, Set<String> words, int first) {
    if (cursor.accept("by")) {
      cursor.skip();
      block.needsAllRows = true;
    }
    block.needsAllRows |= words.contains("asof") || words.contains("positional");
    block.joinsNaturally |= words.contains("natural");
    boolean keepsRight = words.contains("right") || words.contains("full");
    boolean keepsLeft = Stream.of("left", "full", "semi", "anti").anyMatch(words::contains);
    if (keepsRight) {
      sourcesFrom(first).forEach(source -> source.filterable = false);
    }
    int right = block.sources.size();
    Source side = single(cursor).orElse(null);
    optionalSide =
        !keepsRight && side != null && side.kind == Source.Kind.NAME && side.filterable
            ? side
            : null;
    if (words.contains("semi") || words.contains("anti")) {
      sourcesFrom(right).forEach(source -> source.selectable = false);
    }
    if (keepsLeft) {
      sourcesFrom(right).forEach(source -> source.filterable = false);
    }
    return !keepsLeft && !keepsRight;
  }

  private List<Source> sourcesFrom(int first) {
    return block.sources.subList(first, block.sources.size());
  }

  /** LEFT and RIGHT are also functions. */
  private boolean startsJoin(int index) {
    String word = tokens.keyword(index);
    return JOIN_WORDS.contains(word)
        && (word.equals("join") || JOIN_WORDS.contains(tokens.key(index + 1)));
  }

  private boolean endsCondition(int index) {
    return AFTER_CONDITION.contains(tokens.keyword(index)) || startsJoin(index);
  }

  /** One table, function, subquery or join in parentheses, with its alias. */
  Optional<Source> single(TokenCursor cursor) {
    cursor.accept("lateral");
    String prefixAlias = null;
    if (cursor.atName() && tokens.is(cursor.index() + 1, ":")) {
      prefixAlias = cursor.name();
      cursor.skip();
    }
    int start = cursor.index();
    int first = block.sources.size();
    Source source;
    if (cursor.at("values", "(")) {
      cursor.skip();
      do {
        parser.expression(cursor.group(), scope);
      } while (cursor.at(",", "(") && cursor.accept(","));
      source = add(Source.Kind.OTHER, new Range(start, cursor.index()), List.of());
    } else if (cursor.at("(")) {
      parenthesised(cursor.group());
      source = add(Source.Kind.OTHER, new Range(start, cursor.index()), List.of());
    } else if (!cursor.atEnd() && tokens.isName(start) && tokens.is(tokens.endOfPath(start), "(")) {
      List<String> name = tokens.path(cursor.until(index -> tokens.is(index, "(")));
      parser.expression(cursor.group(), scope);
      source = add(Source.Kind.FUNCTION, new Range(start, cursor.index()), name);
      source.ordinality = cursor.accept("with", "ordinality");
    } else if (cursor.atName()) {
      List<String> name = cursor.path();
      source =
          add(
              scope.isCommonTable(name) ? Source.Kind.OTHER : Source.Kind.NAME,
              new Range(start, cursor.index()),
              name);
    } else {
      return Optional.empty();
    }
    source.alias = prefixAlias;
    alias(cursor, source);
    if (source.alias != null && source.kind == Source.Kind.OTHER) {
      // An alias hides the names of the tables in a join.
      for (Source hidden : sourcesFrom(first)) {
        hidden.filterable = false;
        hidden.renamed |= !hidden.equals(source);
      }
    }
    if (source.kind == Source.Kind.NAME && cursor.at("at", "(")) {
      timeTravel(cursor, source);
    }
    if (cursor.accept("tablesample")) {
      block.needsAllRows = true;
      cursor.until(this::endsCondition);
    }
    return Optional.of(source);
  }

  private void parenthesised(Range inside) {
    int next = tokens.after(inside.from());
    // "((SELECT …) a JOIN b …)" starts like a query, but is a join.
    boolean isQuery =
        tokens.is(inside.from(), "(")
            ? Set.of("union", "intersect", "except", "order", "limit", "offset", "fetch")
                .contains(tokens.key(next))
            : Query.startsAt(tokens, inside.from());
    if (isQuery) {
      parser.statement(inside, scope);
    } else {
      list(inside);
    }
  }

  private Source add(Source.Kind kind, Range range, List<String> name) {
    if (block.sources.size() == MAX_SOURCES) {
      throw LakeException.Kind.TOO_COMPLEX.error(
          "A FROM clause can join at most " + MAX_SOURCES + " tables");
    }
    Source source = new Source(kind, block, range, name);
    block.sources.add(source);
    return source;
  }

  private void alias(TokenCursor cursor, Source source) {
    int index = cursor.index();
    boolean nearest =
        (cursor.at("nearest") && (tokens.is(index + 1, "by") || tokens.is(index + 2, "by")))
            || ((cursor.at("approx") || cursor.at("exact")) && tokens.is(index + 1, "nearest"));
    if (cursor.accept("as")
        || (!cursor.atEnd() && Keywords.isIdentifier(tokens, index) && !nearest)) {
      source.alias = cursor.label();
      if (cursor.at("(")) {
        source.filterable = false;
        source.renamed = true;
        cursor.skip();
      }
    }
  }

  private void timeTravel(TokenCursor cursor, Source source) {
    int start = cursor.index();
    cursor.skip();
    TokenCursor clause = new TokenCursor(tokens, cursor.group());
    boolean byVersion = clause.accept("version");
    if (!byVersion && !clause.accept("timestamp")) {
      throw clause.unexpected(": AT takes VERSION or TIMESTAMP");
    }
    clause.expect("=>");
    source.at = new TimeTravel(byVersion, new Expression(tokens, clause.rest()));
    source.atClause = new Range(start, cursor.index());
  }
}
