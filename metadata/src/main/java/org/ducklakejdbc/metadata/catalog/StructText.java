package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNullElse;

import java.util.StringJoiner;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.Quote;
import org.jspecify.annotations.Nullable;

/**
 * Inlined structs outside DuckDB catalogs. DuckDB's ducklake extension assembles their text from
 * SQL literals, such as {@code {'a': 'it''s', 'd': CAST('2020-01-01' AS DATE)}}, which a cast
 * misreads.
 */
final class StructText {
  private final String text;
  private final StringBuilder castable = new StringBuilder();
  private int position;

  private StructText(String text) {
    this.text = text;
  }

  /** The text as a cast reads it. Text of any other form is that already. */
  static String read(String stored) {
    if (!stored.startsWith("{'")
        || Stream.of("\\", "''", "CAST('", "CONCAT('").noneMatch(stored::contains)) {
      return stored;
    }
    StructText parser = new StructText(stored);
    return parser.struct(0) && parser.position == stored.length()
        ? parser.castable.toString()
        : stored;
  }

  /** Castable text, with a blank that keeps {@link #read} from taking it for the other form. */
  static String write(String castable) {
    return read(castable).equals(castable) ? castable : "{ " + castable.substring(1);
  }

  private boolean struct(int depth) {
    if (depth > Column.MAX_DEPTH || !copy("{")) {
      return false;
    }
    do {
      if (!emit(string()) || !copy(": ") || !value(depth)) {
        return false;
      }
    } while (copy(", "));
    return copy("}");
  }

  private boolean value(int depth) {
    if (text.startsWith("'", position)) {
      return emit(string());
    } else if (skip("CAST(")) {
      return emit(string()) && skipPastClosing(1);
    } else if (skip("CONCAT(")) {
      StringJoiner parts = new StringJoiner("\0");
      do {
        parts.add(requireNonNullElse(string(), ""));
      } while (skip(", chr(0), "));
      return emit(parts.toString()) && skip(")");
    }
    int start = position;
    int length = castable.length();
    if (text.startsWith("{'", position) && struct(depth + 1)) {
      return true;
    }
    // A number, a list or a map, which are castable as they are.
    position = start;
    castable.setLength(length);
    boolean closed = skipPastClosing(0);
    castable.append(text, start, position);
    return closed;
  }

  /** Moves past the brackets that are open or, if none is, up to the end of a value. */
  private boolean skipPastClosing(int open) {
    boolean quoted = false;
    for (int depth = open; position < text.length(); position++) {
      char next = text.charAt(position);
      if (quoted) {
        position += next == '\\' ? 1 : 0;
        quoted = next != '\'';
      } else if (depth == 0 && (open > 0 || next == ',' || next == '}')) {
        return true;
      } else {
        quoted = next == '\'';
        depth += "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
      }
    }
    position = text.length();
    return false;
  }

  private @Nullable String string() {
    if (!skip("'")) {
      return null;
    }
    StringBuilder value = new StringBuilder();
    while (position < text.length()) {
      if (skip("''")) {
        value.append('\'');
      } else if (skip("'")) {
        return value.toString();
      } else {
        value.append(text.charAt(position++));
      }
    }
    return null;
  }

  private boolean emit(@Nullable String value) {
    castable.append(Quote.nestedText(value));
    return value != null;
  }

  private boolean copy(String expected) {
    boolean found = skip(expected);
    castable.append(found ? expected : "");
    return found;
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }
}
