package org.ducklakejdbc.sql.query;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.DateTimeText;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.prune.Literal;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads the constants that a filter can use, typed as DuckDB types them. */
final class Constants {
  /** A constant, which may depend on the statement's parameters. */
  @FunctionalInterface
  interface Constant {
    Literal value(List<@Nullable Object> parameters);
  }

  private static final Literal UNKNOWN = new Literal.Unknown();
  private static final int LONGEST_NUMBER = 60;

  private static final int MOST_COMPARED = 50;
  private static final Set<String> COMPARISONS =
      Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "between");

  private Constants() {}

  static Constant read(Tokens tokens, Range range) {
    int first = range.from();
    if (range.length() == 1 && tokens.kind(first) == TokenKind.PARAMETER) {
      int index = tokens.parameter(first) - 1;
      return parameters -> index < parameters.size() ? Literal.of(parameters.get(index)) : UNKNOWN;
    } else if (range.length() == 1) {
      return fixed(single(tokens, first, ""));
    } else if (range.length() == 2
        && tokens.is(first, "-")
        && tokens.kind(first + 1) == TokenKind.NUMBER) {
      return fixed(single(tokens, first + 1, "-"));
    } else if (tokens.is(first, "(") && tokens.after(first) == range.to()) {
      return read(tokens, tokens.inside(first));
    } else if (tokens.is(first, "cast")
        && tokens.is(first + 1, "(")
        && tokens.after(first + 1) == range.to()) {
      Range inside = tokens.inside(first + 1);
      int as = tokens.find(inside, index -> tokens.is(index, "as"));
      return cast(tokens, inside.endingAt(as), inside.startingAt(as + 1));
    } else if (tokens.is(tokens.after(first), "::")) {
      return cast(
          tokens, range.endingAt(tokens.after(first)), range.startingAt(tokens.after(first) + 1));
    } else if (tokens.kind(first) == TokenKind.WORD
        && tokens.kind(range.to() - 1) == TokenKind.STRING) {
      return cast(tokens, Range.of(range.to() - 1), range.endingAt(range.to() - 1));
    }
    return fixed(UNKNOWN);
  }

  /** A constant that is, by itself, compared with a name. */
  record Compared(List<String> name, Range range, Object value) {}

  /** The integers and strings on the right of a condition's comparisons of plain names. */
  static List<Compared> compared(Tokens tokens, Range condition) {
    List<Compared> values = new ArrayList<>();
    int operand = condition.from();
    for (int index = condition.from();
        index < condition.to() && values.size() < MOST_COMPARED;
        index = tokens.after(index)) {
      int end = index + (tokens.is(index + 1, "-") ? 3 : 2);
      boolean isLast =
          end == condition.to()
              || (end < condition.to() && (tokens.is(end, "and") || tokens.is(end, "or")));
      boolean isBound = tokens.is(index, "and") && tokens.is(index - 2, "between");
      Range left = new Range(operand, isBound ? index - 2 : index);
      if (!isBound && (tokens.is(index, "and") || tokens.is(index, "or"))) {
        operand = index + 1;
      } else if (isLast
          && (isBound || COMPARISONS.contains(tokens.keyword(index)))
          && tokens.isName(operand)
          && tokens.endOfPath(operand) == left.to()) {
        Range range = new Range(index + 1, end);
        Literal literal =
            tokens.kind(end - 1) == TokenKind.PARAMETER
                ? UNKNOWN
                : read(tokens, range).value(List.of());
        if (literal instanceof Literal.Text text) {
          values.add(new Compared(tokens.path(left), range, text.value()));
        } else if (literal instanceof Literal.Exact exact
            && exact.value().precision() < 19
            && !tokens.text(end - 1).contains(".")) {
          long whole = exact.value().longValue();
          values.add(
              new Compared(
                  tokens.path(left),
                  range,
                  whole == (int) whole ? (Object) (int) whole : (Object) whole));
        }
      }
    }
    return values;
  }

  /**
   * Whether a condition is one of those by which tools ask for columns alone, such as {@code 1=0}.
   */
  static boolean isFalse(Tokens tokens, Range condition) {
    int first = condition.from();
    if (tokens.is(first, "(") && tokens.after(first) == condition.to()) {
      return isFalse(tokens, tokens.inside(first));
    }
    if (condition.length() == 3
        && single(tokens, first, "") instanceof Literal.Exact left
        && single(tokens, first + 2, "") instanceof Literal.Exact right) {
      int order = left.value().compareTo(right.value());
      return switch (tokens.key(first + 1)) {
        case "=" -> order != 0;
        case "<>", "!=" -> order == 0;
        case "<" -> order >= 0;
        case ">" -> order <= 0;
        default -> false;
      };
    }
    return condition.length() == 1 && tokens.is(first, "false");
  }

  private static Constant fixed(Literal literal) {
    return parameters -> literal;
  }

  private static Literal single(Tokens tokens, int index, String sign) {
    if (tokens.kind(index) == TokenKind.STRING) {
      return Literal.of(tokens.value(index));
    }
    if (tokens.kind(index) == TokenKind.NUMBER && tokens.text(index).length() <= LONGEST_NUMBER) {
      String digits = sign + Names.fold(tokens.text(index)).replace("_", "");
      // Leading zeros count towards a decimal's width, and a wide one is read as a DOUBLE.
      return digits.contains("e")
          ? Literal.of(Double.valueOf(digits))
          : digits.length() > 38 ? UNKNOWN : Literal.of(new BigDecimal(digits));
    }
    return switch (tokens.key(index)) {
      case "null" -> new Literal.Null();
      case "true", "false" -> new Literal.Truth(tokens.is(index, "true"));
      default -> UNKNOWN;
    };
  }

  private static Constant cast(Tokens tokens, Range value, Range type) {
    if (value.isEmpty() || type.isEmpty() || type.length() > 4) {
      return fixed(UNKNOWN);
    }
    Constant inner = read(tokens, value);
    String name =
        IntStream.range(type.from(), type.to()).mapToObj(tokens::key).collect(joining(" "));
    return parameters -> cast(inner.value(parameters), name);
  }

  private static Literal cast(Literal value, String type) {
    return switch (type) {
      case "varchar", "text" -> value instanceof Literal.Text ? value : UNKNOWN;
      case "tinyint", "smallint", "int", "integer", "bigint", "ubigint" ->
          value instanceof Literal.Exact exact && exact.value().scale() <= 0 ? value : UNKNOWN;
      // Up to 15 digits, DuckDB's conversion is correctly rounded, as Java's is.
      case "double", "double precision" ->
          value instanceof Literal.Exact exact
                  && exact.value().precision() <= 15
                  && exact.value().scale() <= 15
              ? Literal.of(exact.value().doubleValue())
              : UNKNOWN;
      case "uuid" ->
          value instanceof Literal.Text text
              ? uuid(text.value())
              : value instanceof Literal.Id ? value : UNKNOWN;
      case "date", "timestamp", "datetime", "timestamptz", "timestamp with time zone" ->
          moment(value, type);
      default -> UNKNOWN;
    };
  }

  private static Literal uuid(String text) {
    try {
      UUID id = UUID.fromString(text);
      return Names.same(id.toString(), text) ? new Literal.Id(id) : UNKNOWN;
    } catch (IllegalArgumentException otherSpelling) {
      return UNKNOWN;
    }
  }

  private static Literal moment(Literal value, String type) {
    DateTimeText moment =
        value instanceof Literal.Moment typed
            ? typed.value()
            : value instanceof Literal.Text text
                ? DateTimeText.parse(text.value()).orElse(null)
                : null;
    if (moment == null) {
      return UNKNOWN;
    }
    if (type.equals("timestamptz") || type.endsWith("zone")) {
      return moment.offset() == null
          ? new Literal.WallClock(moment.local())
          : new Literal.Moment(moment);
    }
    if (moment.offset() != null) {
      return UNKNOWN;
    }
    return Literal.of(type.equals("date") ? moment.local().toLocalDate() : moment.local());
  }
}
