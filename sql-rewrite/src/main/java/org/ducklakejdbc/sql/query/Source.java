package org.ducklakejdbc.sql.query;

import java.util.List;
import org.ducklakejdbc.sql.token.Range;
import org.jspecify.annotations.Nullable;

/** One item of a FROM clause. Filled while parsing. */
final class Source {
  /** What the source is. */
  enum Kind {
    /** A name that is not that of a common table expression. */
    NAME,
    FUNCTION,
    OTHER
  }

  final Kind kind;
  final Block block;

  /** The name, with a function's arguments. */
  final Range range;

  final List<String> name;
  @Nullable String alias;
  @Nullable Range atClause;
  @Nullable TimeTravel at;

  /** Whether a filter on its column names tells which of its rows matter. */
  boolean filterable = true;

  /** Whether an alias gives it, or its columns, names that are not known here. */
  boolean renamed;

  /** The ON of the LEFT, SEMI or ANTI join whose whole right side this is. */
  @Nullable Condition ownCondition;

  /** False on the right of a SEMI or ANTI join, whose columns the result lacks. */
  boolean selectable = true;

  /** Whether WITH ORDINALITY follows a function. */
  boolean ordinality;

  /**
   * Where FROM must go if only a name may stand here, as after TABLE or SUMMARIZE; else negative.
   */
  int tableKeyword = -1;

  Source(Kind kind, Block block, Range range, List<String> name) {
    this.kind = kind;
    this.block = block;
    this.range = range;
    this.name = name;
  }

  /** The name by which columns refer to this source. */
  String label() {
    return alias != null ? alias : name.isEmpty() ? "" : stem(name.get(name.size() - 1));
  }

  /** The engine calls a file that stands as a table after its name, up to the first dot. */
  private static String stem(String last) {
    return last.contains("://")
        ? last.replaceFirst("(?s)^[^*?]*/([^/.*?]+)\\.[^/*?]*(\\?.*)?$", "$1")
        : last;
  }
}
