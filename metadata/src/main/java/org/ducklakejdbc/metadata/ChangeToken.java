package org.ducklakejdbc.metadata;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a snapshot's {@code changes_made}. The subject is an object's id or, for a creation,
 * its quoted name.
 */
public record ChangeToken(Action action, String subject) {
  /** The format's token names, each with the key under which {@code snapshots()} lists it. */
  public enum Action {
    CREATED_SCHEMA("schemas_created"),
    DROPPED_SCHEMA("schemas_dropped"),
    CREATED_TABLE("tables_created"),
    CREATED_VIEW("views_created"),
    CREATED_SCALAR_MACRO("scalar_macros_created"),
    CREATED_TABLE_MACRO("table_macros_created"),
    DROPPED_TABLE("tables_dropped"),
    ALTERED_TABLE("tables_altered"),
    INSERTED_INTO_TABLE("tables_inserted_into"),
    DELETED_FROM_TABLE("tables_deleted_from"),
    DROPPED_SCALAR_MACRO("scalar_macros_dropped"),
    DROPPED_TABLE_MACRO("table_macros_dropped"),
    DROPPED_VIEW("views_dropped"),
    ALTERED_VIEW("views_altered"),
    INLINED_INSERT("inlined_insert"),
    INLINED_DELETE("inlined_delete"),
    INLINE_FLUSH("flushed_inlined"),
    MERGE_ADJACENT("merge_adjacent"),
    REWRITE_DELETE("rewrite_delete"),
    COMPACTED_TABLE("compacted_table"),
    /** Written by a client that knows more than we do, so it may have changed anything. */
    UNKNOWN("unknown");

    private final String listedAs;

    Action(String listedAs) {
      this.listedAs = listedAs;
    }

    public String listedAs() {
      return listedAs;
    }

    private static Action parse(String name) {
      for (Action action : values()) {
        if (action.name().equalsIgnoreCase(name)) {
          return action;
        }
      }
      return name.equalsIgnoreCase("flushed_inlined") ? INLINE_FLUSH : UNKNOWN;
    }
  }

  public static ChangeToken of(Action action, long id) {
    return new ChangeToken(action, Long.toString(id));
  }

  public static List<ChangeToken> parseAll(@Nullable String changes) {
    List<ChangeToken> tokens = new ArrayList<>();
    if (changes == null || changes.isEmpty()) {
      return tokens;
    }
    boolean quoted = false;
    int start = 0;
    for (int i = 0; i < changes.length(); i++) {
      quoted ^= changes.charAt(i) == '"';
      if (!quoted && changes.charAt(i) == ',') {
        tokens.add(parse(changes.substring(start, i)));
        start = i + 1;
      }
    }
    tokens.add(parse(changes.substring(start)));
    return tokens;
  }

  private static ChangeToken parse(String token) {
    int colon = token.indexOf(':');
    Action action = colon < 0 ? Action.UNKNOWN : Action.parse(token.substring(0, colon).strip());
    return new ChangeToken(action, action == Action.UNKNOWN ? token : token.substring(colon + 1));
  }

  /** The token as a catalog stores it. */
  public String text() {
    return Names.fold(action.name()) + ":" + subject;
  }
}
