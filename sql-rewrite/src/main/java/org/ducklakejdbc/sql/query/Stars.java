package org.ducklakejdbc.sql.query;

import java.util.Set;
import org.ducklakejdbc.sql.token.Keywords;
import org.ducklakejdbc.sql.token.Tokens;

/** Tells a star that stands for columns from one that multiplies. */
final class Stars {
  private static final Set<String> ENDS_OPERAND =
      Set.of(")", "]", "}", "end", "null", "true", "false");
  private static final Set<String> MODIFIERS = Set.of("exclude", "replace", "rename");

  private Stars() {}

  static boolean multiplies(Tokens tokens, int star) {
    return switch (tokens.kind(star - 1)) {
      case NUMBER, PARAMETER, STRING, CODED_STRING, QUOTED_NAME -> true;
      case WORD ->
          ENDS_OPERAND.contains(tokens.key(star - 1))
              || (Keywords.isIdentifier(tokens, star - 1) && !tokens.is(star - 1, "by"));
      case SYMBOL, NONE -> ENDS_OPERAND.contains(tokens.key(star - 1));
    };
  }

  /** Whether a word changes the star before it, rather than naming a function. */
  static boolean isModifier(Tokens tokens, int index) {
    return tokens.is(index - 1, "*")
        && MODIFIERS.contains(tokens.key(index))
        && !multiplies(tokens, index - 1);
  }
}
