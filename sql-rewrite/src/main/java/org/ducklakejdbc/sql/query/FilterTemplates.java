package org.ducklakejdbc.sql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.ducklakejdbc.metadata.Transform;
import org.ducklakejdbc.metadata.prune.Filter;
import org.ducklakejdbc.metadata.prune.Filter.Operator;
import org.ducklakejdbc.metadata.prune.Literal;
import org.ducklakejdbc.sql.query.Constants.Constant;
import org.ducklakejdbc.sql.token.Keywords;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Turns the parsed form of a {@link MaskedCondition} into filters, with NOT moved to the leaves.
 */
final class FilterTemplates {
  /** One table's view of a condition. */
  interface Binding {
    /** The table's own term for a name, if the name is certainly one of its columns. */
    Optional<Filter.Term> term(List<String> name, Transform part);

    List<@Nullable Object> parameters();
  }

  /** A filter that lacks its table and its parameters. */
  @FunctionalInterface
  interface Template {
    Filter bind(Binding binding);
  }

  static final Template ANYTHING = binding -> Filter.ANYTHING;

  private static final int MAX_NOT_IN_VALUES = 100;
  private static final Map<String, String> NEGATED =
      Map.of("=", "<>", "<>", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<>", "<>", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final Tokens tokens;
  private final List<Range> operands;

  FilterTemplates(Tokens tokens, List<Range> operands) {
    this.tokens = tokens;
    this.operands = operands;
  }

  Template of(Expression tree) {
    return of(tree, false);
  }

  /** A filter for the rows where the node is true or, if negated, false. */
  private Template of(Expression wrapped, boolean negated) {
    Expression node = unwrap(wrapped);
    if (node instanceof AndExpression || node instanceof OrExpression) {
      List<Template> parts = new ArrayList<>();
      Expression rest = node;
      // A loop, because a long chain is as deep as it is long.
      for (;
          rest.getClass() == node.getClass();
          rest = ((BinaryExpression) rest).getLeftExpression()) {
        parts.add(of(((BinaryExpression) rest).getRightExpression(), negated));
      }
      parts.add(of(rest, negated));
      return combine(node instanceof AndExpression != negated, parts);
    } else if (node instanceof NotExpression not) {
      return of(not.getExpression(), !negated);
    } else if (node instanceof ComparisonOperator comparison) {
      String operator = comparison.getStringExpression().replace("!=", "<>");
      return compare(
          comparison.getLeftExpression(), operator, comparison.getRightExpression(), negated);
    } else if (node instanceof Between between) {
      return between(between, between.isNot() != negated);
    } else if (node instanceof InExpression in) {
      return in(in, in.isNot() != negated);
    } else if (node instanceof IsNullExpression test) {
      return onTerm(
          test.getLeftExpression(),
          (term, parameters) -> new Filter.NullTest(term, test.isNot() == negated));
    } else if (node instanceof LikeExpression like && like.isNot() == negated) {
      Constant pattern = constant(like.getRightExpression());
      return onTerm(
          like.getLeftExpression(),
          (term, parameters) ->
              new Filter.Comparison(term, Operator.LIKE, pattern.value(parameters)));
    } else if (node instanceof IsDistinctExpression distinct && distinct.isNot() != negated) {
      Constant constant = constant(distinct.getRightExpression());
      return onTerm(
          distinct.getLeftExpression(),
          (term, parameters) -> notDistinct(term, constant.value(parameters)));
    } else if (node instanceof IsBooleanExpression test
        && test.isNot() == negated
        && operand(test.getLeftExpression()) != null) {
      return of(test.getLeftExpression(), !test.isTrue());
    }
    return onTerm(
        node, (term, parameters) -> new Filter.In(term, List.of(new Literal.Truth(!negated))));
  }

  private static Filter notDistinct(Filter.Term term, Literal value) {
    if (value instanceof Literal.Unknown) {
      return Filter.ANYTHING;
    }
    return value instanceof Literal.Null
        ? new Filter.NullTest(term, true)
        : new Filter.In(term, List.of(value));
  }

  private static Template combine(boolean all, List<Template> parts) {
    return binding -> {
      List<Filter> bound = parts.stream().map(part -> part.bind(binding)).toList();
      return all
          ? Filter.all(bound)
          : bound.contains(Filter.ANYTHING) ? Filter.ANYTHING : new Filter.Or(bound);
    };
  }

  private Template compare(Expression left, String written, Expression right, boolean negated) {
    String operator = negated ? NEGATED.get(written) : written;
    String mirrored = operator == null ? null : MIRRORED.get(operator);
    if (operator == null || mirrored == null) {
      return ANYTHING;
    }
    return combine(
        true,
        List.of(
            compare(left, operator, constant(right)), compare(right, mirrored, constant(left))));
  }

  private Template compare(Expression left, String operator, Constant right) {
    return onTerm(
        left,
        (term, parameters) -> {
          Literal value = right.value(parameters);
          // The other side may be ALL over no rows, which even a NULL meets.
          if (value instanceof Literal.Unknown) {
            return Filter.ANYTHING;
          }
          return switch (operator) {
            case "=" -> new Filter.In(term, List.of(value));
            case "<" -> new Filter.Comparison(term, Operator.LESS, value);
            case "<=" -> new Filter.Comparison(term, Operator.LESS_OR_EQUAL, value);
            case ">" -> new Filter.Comparison(term, Operator.GREATER, value);
            case ">=" -> new Filter.Comparison(term, Operator.GREATER_OR_EQUAL, value);
            default -> new Filter.Comparison(term, Operator.NOT_EQUAL, value);
          };
        });
  }

  private Template between(Between between, boolean outside) {
    Constant low = constant(between.getBetweenExpressionStart());
    Constant high = constant(between.getBetweenExpressionEnd());
    Expression value = between.getLeftExpression();
    Template both =
        combine(
            !outside,
            List.of(
                compare(value, outside ? "<" : ">=", low),
                compare(value, outside ? ">" : "<=", high)));
    return binding ->
        Literal.ofOneType(
                List.of(low.value(binding.parameters()), high.value(binding.parameters())))
            ? both.bind(binding)
            : Filter.ANYTHING;
  }

  private Template in(InExpression in, boolean negated) {
    Range list = operand(in.getRightExpression());
    if (list == null
        || !tokens.is(list.from(), "(")
        || tokens.after(list.from()) != list.to()
        || Query.startsAt(tokens, list.from())) {
      return ANYTHING;
    }
    List<Constant> constants =
        tokens.split(tokens.inside(list.from())).stream()
            .map(value -> Constants.read(tokens, value))
            .toList();
    return onTerm(
        in.getLeftExpression(),
        (term, parameters) -> {
          List<Literal> values =
              constants.stream().map(constant -> constant.value(parameters)).toList();
          if (!Literal.ofOneType(values) || (negated && values.size() > MAX_NOT_IN_VALUES)) {
            return Filter.ANYTHING;
          }
          return negated
              ? Filter.all(
                  values.stream()
                      .<Filter>map(value -> new Filter.Comparison(term, Operator.NOT_EQUAL, value))
                      .toList())
              : new Filter.In(term, values);
        });
  }

  private Template onTerm(
      Expression node, BiFunction<Filter.Term, List<@Nullable Object>, Filter> filter) {
    Range range = operand(node);
    if (range == null) {
      return ANYTHING;
    }
    Transform function = Transform.named(tokens.key(range.from()));
    boolean isPart =
        function.isCalendarPart()
            && tokens.is(range.from() + 1, "(")
            && tokens.after(range.from() + 1) == range.to();
    Range path = isPart ? tokens.inside(range.from() + 1) : range;
    if (!Keywords.isIdentifier(tokens, path.from()) || tokens.endOfPath(path.from()) != path.to()) {
      return ANYTHING;
    }
    List<String> name = tokens.path(path);
    return binding ->
        binding
            .term(name, isPart ? function : Transform.IDENTITY)
            .map(term -> filter.apply(term, binding.parameters()))
            .orElse(Filter.ANYTHING);
  }

  private Constant constant(Expression node) {
    Range range = operand(node);
    return range == null ? parameters -> new Literal.Unknown() : Constants.read(tokens, range);
  }

  private @Nullable Range operand(Expression node) {
    return unwrap(node) instanceof Column name
        ? operands.get(
            Integer.parseInt(name.getColumnName().substring(MaskedCondition.OPERAND.length())))
        : null;
  }

  private static Expression unwrap(Expression node) {
    return node instanceof ParenthesedExpressionList<?> list && list.size() == 1
        ? unwrap(list.get(0))
        : node;
  }
}
