package org.ducklakejdbc.metadata.prune;

import java.util.List;
import org.ducklakejdbc.metadata.Transform;

/**
 * A condition that every wanted row meets. It serves only to skip files: the query keeps its own
 * WHERE, so a filter may always be weaker than the truth.
 */
public sealed interface Filter {
  /** Keeps every file. */
  Filter ANYTHING = new And(List.of());

  /** The filter for rows that meet all of several. */
  static Filter all(List<Filter> filters) {
    List<Filter> parts = filters.stream().filter(part -> !part.equals(ANYTHING)).toList();
    return parts.size() == 1 ? parts.get(0) : new And(parts);
  }

  /** The ways to compare a term with a constant. */
  enum Operator {
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    LIKE
  }

  /** A column or struct field by name, or a calendar part of one. */
  record Term(List<String> path, Transform part) {}

  /** Every part holds. */
  record And(List<Filter> parts) implements Filter {}

  /** Some part holds. */
  record Or(List<Filter> parts) implements Filter {}

  /** The term equals one of the values. */
  record In(Term term, List<Literal> values) implements Filter {}

  /** The term compares so with the value. */
  record Comparison(Term term, Operator operator, Literal value) implements Filter {}

  /** The term is NULL, or is not. */
  record NullTest(Term term, boolean isNull) implements Filter {}
}
