package org.ducklakejdbc.sql.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.ducklakejdbc.sql.token.Range;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT with its FROM, or the like, which is the scope of column names. Filled while parsing.
 */
final class Block {
  /** A condition that only rows of some sources must meet. */
  record Restriction(Condition condition, List<Source> sources) {}

  /** A star, and the name before it if it has one. */
  record Star(int token, Range qualifier) {}

  final @Nullable Block outer;
  final List<Source> sources = new ArrayList<>();
  final List<Restriction> restrictions = new ArrayList<>();

  /** The constants in its WHERE that might be parameters instead. */
  final List<Constants.Compared> constants = new ArrayList<>();

  /** What follows each keyword of a SELECT. */
  final Map<String, Range> clauses = new HashMap<>();

  /** All its tokens, if it is a SELECT. */
  @Nullable Range whole;

  final List<Range> items = new ArrayList<>();
  final List<Star> stars = new ArrayList<>();

  /** Each COLUMNS that repeats the expression around it. */
  final List<Integer> expansions = new ArrayList<>();

  /** Names that may be columns. */
  final List<Range> paths = new ArrayList<>();

  /** The folded names in USING clauses. */
  final Set<String> joinColumns = new HashSet<>();

  /** The FROM of a block that has no SELECT, and so selects everything; else negative. */
  int bareFrom = -1;

  /** The call in a block that is no more than {@code SELECT count(*) FROM table}. */
  @Nullable Range plainCount;

  boolean joinsNaturally;

  /** Whether a row that WHERE rejects can still affect the result, as under a sample. */
  boolean needsAllRows;

  /** Whether something other than a star takes its columns from whatever the sources have. */
  boolean takesAnyColumn;

  Block(@Nullable Block outer) {
    this.outer = outer;
  }

  /** This block and those around it, innermost first. */
  Stream<Block> outwards() {
    return Stream.iterate(this, Objects::nonNull, block -> block.outer);
  }
}
