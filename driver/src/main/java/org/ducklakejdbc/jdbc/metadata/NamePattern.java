package org.ducklakejdbc.jdbc.metadata;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/** A JDBC search pattern. It ignores case just as names in SQL do. */
final class NamePattern implements Predicate<String> {
  static final char ESCAPE = '\\';
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  /** Code points and wildcards. */
  private final int[] parts;

  private NamePattern(int[] parts) {
    this.parts = parts;
  }

  /** Null matches every name. */
  static Predicate<String> like(@Nullable String pattern) {
    if (pattern == null || pattern.equals("%")) {
      return exactly(null);
    }
    int[] typed = Names.fold(pattern).codePoints().toArray();
    IntStream.Builder builder = IntStream.builder();
    for (int i = 0; i < typed.length; i++) {
      if (typed[i] == ESCAPE && i + 1 < typed.length && "%_\\".indexOf(typed[i + 1]) >= 0) {
        builder.add(typed[++i]);
      } else {
        builder.add(typed[i] == '%' ? ANY_RUN : typed[i] == '_' ? ANY_ONE : typed[i]);
      }
    }
    return new NamePattern(builder.build().toArray());
  }

  /** For the arguments that are names, not patterns. Null matches every name. */
  static Predicate<String> exactly(@Nullable String name) {
    return candidate -> name == null || Names.same(name, candidate);
  }

  /** On a mismatch only the latest "%" needs to take more, so this cannot go exponential. */
  @Override
  public boolean test(String name) {
    String text = Names.fold(name);
    int part = 0;
    int position = 0;
    int partAfterRun = -1;
    int runEnd = 0;
    while (position < text.length()) {
      int letter = text.codePointAt(position);
      if (part < parts.length && parts[part] == ANY_RUN) {
        partAfterRun = ++part;
        runEnd = position;
      } else if (part < parts.length && (parts[part] == ANY_ONE || parts[part] == letter)) {
        part++;
        position += Character.charCount(letter);
      } else if (partAfterRun >= 0) {
        part = partAfterRun;
        runEnd = text.offsetByCodePoints(runEnd, 1);
        position = runEnd;
      } else {
        return false;
      }
    }
    while (part < parts.length && parts[part] == ANY_RUN) {
      part++;
    }
    return part == parts.length;
  }
}
