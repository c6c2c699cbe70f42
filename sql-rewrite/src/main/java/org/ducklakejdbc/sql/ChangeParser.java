package org.ducklakejdbc.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** Parses the statements that change a table's rows. */
final class ChangeParser {
  private final Tokens tokens;
  private final Range range;
  private final int verb;

  /** {@code verb} is the token after any WITH clause. */
  ChangeParser(Tokens tokens, Range range, int verb) {
    this.tokens = tokens;
    this.range = range;
    this.verb = verb;
  }

  LakeStatement parse() {
    TokenCursor cursor = new TokenCursor(tokens, range.startingAt(verb + 1));
    boolean upserts = cursor.accept("or", "replace") || cursor.accept("or", "ignore");
    switch (tokens.key(verb)) {
      case "insert", "merge" -> cursor.expect("into");
      case "delete" -> cursor.expect("from");
      case "truncate" -> cursor.accept("table");
      default -> {}
    }
    List<String> table = cursor.path();
    Range rest = cursor.rest();
    Supplier<Write> write =
        () -> {
          if (upserts || !tokens.is(verb, "insert")) {
            throw Refusals.of(upserts ? "conflict" : tokens.key(verb));
          }
          return insert(table, new TokenCursor(tokens, rest));
        };
    return new LakeStatement.Modify(
        new Target(Target.Kind.RELATION, table, Target.Existence.EXISTING),
        Query.parse(tokens, range, range.from()),
        Lazy.of(write),
        tokens.findKeyword(rest, Set.of("returning")) < rest.to());
  }

  private Write insert(List<String> table, TokenCursor cursor) {
    if (cursor.accept("as")) {
      cursor.name();
    }
    boolean byName = cursor.accept("by", "name");
    cursor.accept("by", "position");
    List<String> columns =
        cursor.at("(") && !Query.startsAt(tokens, cursor.index()) ? cursor.nameList() : List.of();
    Range source =
        cursor.until(
            index ->
                tokens.keyword(index).equals("returning")
                    || (tokens.is(index, "on") && tokens.is(index + 1, "conflict")));
    if (!cursor.atEnd()) {
      throw Refusals.of(cursor.at("on") ? "conflict" : "returning");
    }
    return new Write.Insert(
        tokens.text(range.endingAt(verb)), table, columns, byName, rows(source));
  }

  private Write.Rows rows(Range source) {
    TokenCursor cursor = new TokenCursor(tokens, source);
    if (cursor.accept("default", "values")) {
      cursor.expectEnd();
      return new Write.Rows.Values(List.of(List.of()));
    }
    if (cursor.at("(") && tokens.after(source.from()) == source.to()) {
      return rows(cursor.group());
    }
    if (!Query.startsAt(tokens, source.from())) {
      throw cursor.unexpected(": expected VALUES or a query");
    }
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (boolean more = cursor.accept("values");
        more && cursor.at("(");
        more = cursor.accept(",")) {
      rows.add(cells(cursor.group()));
    }
    return cursor.atEnd()
        ? new Write.Rows.Values(rows)
        : new Write.Rows.Select(tokens.text(source));
  }

  private List<@Nullable String> cells(Range row) {
    List<@Nullable String> cells = new ArrayList<>();
    for (Range cell : row.isEmpty() ? List.of(row) : tokens.split(row)) {
      if (cell.isEmpty()) {
        throw tokens.unexpected(cell.from());
      }
      cells.add(cell.length() == 1 && tokens.is(cell.from(), "default") ? null : tokens.text(cell));
    }
    return cells;
  }
}
