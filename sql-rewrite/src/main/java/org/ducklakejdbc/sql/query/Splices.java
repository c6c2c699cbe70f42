package org.ducklakejdbc.sql.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.Tokens;

/** Changes to a statement's text by position. All else stays as the user wrote it. */
final class Splices {
  private record Splice(int start, int end, String text) {}

  private final Tokens tokens;
  private final List<Splice> splices = new ArrayList<>();

  /** The first tokens of changes that would show in the name of a result column. */
  private final TreeSet<Integer> visible = new TreeSet<>();

  Splices(Tokens tokens) {
    this.tokens = tokens;
  }

  void replace(Range range, String text) {
    visible.add(range.from());
    replaceKeepingName(range, text);
  }

  void replaceKeepingName(Range range, String text) {
    splices.add(new Splice(tokens.start(range.from()), tokens.end(range.to() - 1), text));
  }

  void insertBefore(int token, String text) {
    splices.add(new Splice(tokens.start(token), tokens.start(token), text));
  }

  void insertAfter(int token, String text) {
    splices.add(new Splice(tokens.end(token), tokens.end(token), text));
  }

  boolean changesNameOf(Range item) {
    Integer next = visible.ceiling(item.from());
    return next != null && next < item.to();
  }

  /** The changed text. A change inside another one is dropped with the text that it was in. */
  String apply(Range range) {
    if (range.isEmpty()) {
      return "";
    }
    splices.sort(
        Comparator.comparingInt(Splice::start)
            .thenComparing(splice -> splice.end > splice.start)
            .thenComparingInt(splice -> -splice.end));
    String sql = tokens.sql();
    StringBuilder text = new StringBuilder();
    int copied = tokens.start(range.from());
    for (Splice splice : splices) {
      if (splice.start >= copied) {
        // The blanks keep a change from running into its neighbours.
        text.append(sql, copied, splice.start).append(' ').append(splice.text).append(' ');
        copied = splice.end;
      }
    }
    return text.append(sql, copied, tokens.end(range.to() - 1)).toString();
  }
}
