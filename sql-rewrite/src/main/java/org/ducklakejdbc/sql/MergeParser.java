package org.ducklakejdbc.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.sql.RowChange.Match;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.Tokens;

/** Parses what follows the target of a MERGE. */
final class MergeParser {
  private MergeParser() {}

  static RowChange parse(RowChange.Subject subject, TokenCursor cursor) {
    Tokens tokens = cursor.tokens();
    cursor.expect("using");
    Range joined = cursor.untilKeyword(Set.of("when"));
    // The source may be a join with conditions of its own, so the last one is the merge's.
    int join = joined.to();
    for (int index = joined.from(); index < joined.to(); index = tokens.after(index)) {
      join = Set.of("on", "using").contains(tokens.keyword(index)) ? index : join;
    }
    if (join == joined.to()) {
      throw cursor.unexpected(": expected ON");
    }
    List<RowChange.When> clauses = new ArrayList<>();
    do {
      cursor.expect("when");
      RowChange.When clause =
          when(subject, new TokenCursor(tokens, cursor.untilKeyword(Set.of("when"))));
      if (clauses.stream()
          .anyMatch(earlier -> earlier.match() == clause.match() && earlier.condition() == null)) {
        throw Kind.SYNTAX.error(
            "A WHEN clause of the MERGE is unreachable, because an earlier one for the same rows has no condition");
      }
      clauses.add(clause);
    } while (!cursor.atEnd());
    return new RowChange.Merge(
        subject,
        ChangeParser.fragment(tokens, joined.endingAt(join)),
        ChangeParser.fragment(tokens, joined.startingAt(join)),
        clauses);
  }

  private static RowChange.When when(RowChange.Subject subject, TokenCursor cursor) {
    Match match = cursor.accept("not") ? Match.NOT_MATCHED : Match.MATCHED;
    cursor.expect("matched");
    if (match == Match.NOT_MATCHED
        && !cursor.accept("by", "target")
        && cursor.accept("by", "source")) {
      match = Match.NOT_MATCHED_BY_SOURCE;
    }
    String condition =
        cursor.accept("and")
            ? ChangeParser.fragment(cursor.tokens(), cursor.untilKeyword(Set.of("then")))
            : null;
    cursor.expect("then");
    RowChange.Action action = action(subject, match, cursor);
    cursor.expectEnd();
    return new RowChange.When(match, condition, action);
  }

  private static RowChange.Action action(
      RowChange.Subject subject, Match match, TokenCursor cursor) {
    Tokens tokens = cursor.tokens();
    if (cursor.accept("do", "nothing")) {
      return new RowChange.Skip();
    } else if (cursor.accept("error")) {
      return new RowChange.Fail(
          cursor.atEnd() ? null : ChangeParser.fragment(tokens, cursor.rest()));
    } else if (match != Match.NOT_MATCHED && cursor.accept("delete")) {
      return new RowChange.Remove();
    }
    cursor.expect(match == Match.NOT_MATCHED ? "insert" : "update");
    if (match != Match.NOT_MATCHED && cursor.accept("set") && !cursor.at("*")) {
      return ChangeParser.assignments(tokens, cursor.rest(), subject);
    } else if (match == Match.NOT_MATCHED && cursor.accept("default", "values")) {
      return new RowChange.Assignments(List.of(), List.of());
    } else if (match == Match.NOT_MATCHED && (cursor.at("(") || cursor.at("values"))) {
      List<String> columns = cursor.at("(") ? cursor.nameList() : List.of();
      cursor.expect("values");
      return new RowChange.Assignments(columns, ChangeParser.cells(tokens, cursor.group()));
    } else if (match == Match.NOT_MATCHED_BY_SOURCE) {
      throw cursor.unexpected(": without a source row, UPDATE needs SET and values");
    }
    boolean byName = cursor.accept("by", "name");
    cursor.accept("by", "position");
    cursor.accept("*");
    return new RowChange.SourceRow(byName);
  }
}
