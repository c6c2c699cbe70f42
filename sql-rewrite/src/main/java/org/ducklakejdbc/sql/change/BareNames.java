package org.ducklakejdbc.sql.change;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Keywords;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/** Finds where an expression may refer to a column without naming its table. */
final class BareNames {
  /** Words that an operand follows. */
  private static final Set<String> BEFORE_OPERAND =
      Set.of(
          "and",
          "or",
          "not",
          "case",
          "when",
          "then",
          "else",
          "in",
          "between",
          "symmetric",
          "like",
          "ilike",
          "glob",
          "escape",
          "zone",
          "interval",
          "from",
          "for",
          "if",
          "placing",
          "both",
          "leading",
          "trailing");

  private static final Set<String> AFTER_QUERY =
      Set.of("union", "intersect", "except", "order", "limit", "offset", "fetch");

  private final Tokens tokens;
  private final List<Range> found = new ArrayList<>();

  private BareNames(Tokens tokens) {
    this.tokens = tokens;
  }

  /**
   * In the order of the text: the first token of each path, and each subquery with its parentheses.
   */
  static List<Range> in(Tokens tokens) {
    BareNames names = new BareNames(tokens);
    names.scan(tokens.all(), Set.of(), false);
    return names.found;
  }

  /** {@code variables} are those of the lambdas around the range. */
  private void scan(Range range, Set<String> variables, boolean inStruct) {
    Set<String> hidden = new HashSet<>(variables);
    for (int index = range.from(); index < range.to(); index = tokens.after(index)) {
      int next = tokens.after(index);
      if (tokens.is(index, ",")) {
        hidden.retainAll(variables);
      } else if (tokens.is(index, "lambda") && tokens.isName(next)) {
        int colon = tokens.find(range.startingAt(next), token -> tokens.is(token, ":"));
        hidden.addAll(names(tokens, new Range(next, colon)));
        index = colon;
      } else if (tokens.is(index - 1, ",") && tokens.is(next, "->") && !isLiteral(next + 1)) {
        // With a literal after it, the arrow is JSON's.
        hidden.addAll(names(tokens, new Range(index, next)));
      } else if (tokens.is(index, "::") || tokens.is(index, "as")) {
        int end = tokens.endOfPath(next);
        index = tokens.is(end, "(") ? end : index;
      } else if (next > index + 1) {
        group(index, hidden);
      } else if (isColumn(index)
          && !(inStruct && tokens.is(next, ":"))
          && !hidden.contains(Names.fold(tokens.value(index)))) {
        found.add(Range.of(index));
      }
    }
  }

  private void group(int opening, Set<String> variables) {
    Range inside = tokens.inside(opening);
    int loop = tokens.findKeyword(inside, Set.of("for"));
    if (tokens.is(opening, "(") && isQuery(inside) && !tokens.is(opening - 1, "trim")) {
      found.add(new Range(opening, inside.to() + 1));
    } else if (tokens.is(opening, "[") && loop < inside.to()) {
      int list = tokens.findKeyword(inside.startingAt(loop), Set.of("in"));
      int condition = tokens.findKeyword(inside.startingAt(list), Set.of("if"));
      Set<String> inner = new HashSet<>(variables);
      inner.addAll(names(tokens, new Range(loop, list)));
      scan(inside.endingAt(loop), inner, false);
      scan(new Range(list, condition), variables, false);
      scan(inside.startingAt(condition), inner, false);
    } else if (tokens.is(opening - 1, "extract")) {
      scan(inside.startingAt(tokens.findKeyword(inside, Set.of("from"))), variables, false);
    } else {
      scan(inside, variables, tokens.is(opening, "{") && !tokens.is(opening - 1, "map"));
    }
  }

  private boolean isQuery(Range inside) {
    return tokens.is(inside.from(), "(")
        ? AFTER_QUERY.contains(tokens.key(tokens.after(inside.from())))
        : Query.startsAt(tokens, inside.from());
  }

  private boolean isColumn(int index) {
    return Keywords.isIdentifier(tokens, index)
        && startsOperand(index)
        && !isLiteral(index + 1)
        && !Set.of("(", ":=", "=>").contains(tokens.key(index + 1));
  }

  private boolean startsOperand(int index) {
    int previous = index - 1;
    if (index == 0) {
      return true;
    } else if (tokens.isName(previous)) {
      return BEFORE_OPERAND.contains(tokens.keyword(previous))
          || tokens.is(previous - 1, "similar");
    }
    return !isLiteral(previous) && !Set.of(".", "::", ")", "]", "}").contains(tokens.key(previous));
  }

  private boolean isLiteral(int index) {
    return Set.of(TokenKind.STRING, TokenKind.NUMBER, TokenKind.PARAMETER)
        .contains(tokens.kind(index));
  }

  /** The folded names in a range, at any depth, that no dot comes before. */
  static List<String> names(Tokens tokens, Range range) {
    return IntStream.range(range.from(), range.to())
        .filter(index -> tokens.isName(index) && !tokens.is(index - 1, "."))
        .mapToObj(index -> Names.fold(tokens.value(index)))
        .distinct()
        .toList();
  }
}
