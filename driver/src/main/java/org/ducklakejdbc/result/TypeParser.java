package org.ducklakejdbc.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.result.SqlType.Field;

/** Reads the name of a DuckDB type. */
final class TypeParser {
  /** Well within what a thread's stack takes. */
  private static final int DEEPEST = 256;

  private final String text;
  private int position;

  private TypeParser(String text) {
    this.text = text;
  }

  static SqlType parse(String text) {
    TypeParser parser = new TypeParser(text);
    SqlType type = parser.type(0);
    if (parser.peek() != 0) {
      throw parser.malformed();
    }
    return type;
  }

  private SqlType type(int depth) {
    if (depth > DEEPEST) {
      throw malformed();
    }
    SqlType type = elementType(depth);
    for (int level = depth + 1; accept('['); level++) {
      if (level > DEEPEST) {
        throw malformed();
      }
      type = peek() == ']' ? SqlType.list(type) : SqlType.array(type, number());
      expect(']');
    }
    return type;
  }

  private SqlType elementType(int depth) {
    int start = position;
    String name = words(word());
    BaseType kind = BaseType.named(name);
    return switch (kind) {
      case DECIMAL -> decimal();
      case MAP -> map(depth);
      case STRUCT, TUPLE, UNION -> withFields(kind, depth);
      case LIST, ARRAY -> throw malformed();
      default -> {
        skipArguments();
        boolean keepsText =
            kind == BaseType.ENUM || kind == BaseType.GEOMETRY || kind == BaseType.OTHER;
        // A length does not change what a column holds, but "WITH TIME ZONE" may follow one.
        yield keepsText
            ? new SqlType(text.substring(start, position).strip(), kind, 0, 0, List.of())
            : SqlType.of(BaseType.named(words(name)));
      }
    };
  }

  private SqlType decimal() {
    if (!accept('(')) {
      return SqlType.decimal(18, 3);
    }
    SqlType type = SqlType.decimal(number(), accept(',') ? number() : 0);
    expect(')');
    return type;
  }

  private SqlType map(int depth) {
    expect('(');
    SqlType key = type(depth + 1);
    expect(',');
    SqlType value = type(depth + 1);
    expect(')');
    return SqlType.map(key, value);
  }

  private SqlType withFields(BaseType kind, int depth) {
    List<Field> fields = new ArrayList<>();
    // Field names keep their spelling, since only DuckDB knows which are keywords to quote.
    StringJoiner printed = new StringJoiner(", ", kind.sqlName() + "(", ")");
    if (accept('(') && !accept(')')) {
      do {
        int start = position;
        String name = kind == BaseType.TUPLE ? "" : word();
        String spelling = text.substring(start, position);
        SqlType type = type(depth + 1);
        fields.add(new Field(name, type));
        printed.add((spelling + " " + type.name()).strip());
      } while (accept(','));
      expect(')');
    }
    return new SqlType(printed.setEmptyValue(kind.sqlName()).toString(), kind, 0, 0, fields);
  }

  /** A name of several words, in upper case and without any collation. */
  private String words(String first) {
    StringJoiner words = new StringJoiner(" ").add(first);
    while (peek() == '"' || isWordPart(peek())) {
      words.add(word());
    }
    String name = words.toString().toUpperCase(Locale.ROOT);
    int collation = name.indexOf(" COLLATE ");
    return collation < 0 ? name : name.substring(0, collation);
  }

  private String word() {
    if (peek() == '"') {
      return quoted('"');
    }
    int start = position;
    while (position < text.length() && isWordPart(text.charAt(position))) {
      position++;
    }
    if (start == position) {
      throw malformed();
    }
    return text.substring(start, position);
  }

  private static boolean isWordPart(char letter) {
    return Character.isLetterOrDigit(letter) || letter > 127 || "_$.".indexOf(letter) >= 0;
  }

  private String quoted(char quote) {
    StringBuilder content = new StringBuilder();
    while (true) {
      int end = text.indexOf(quote, position + 1);
      if (end < 0) {
        throw malformed();
      }
      content.append(text, position + 1, end);
      position = end + 1;
      if (position == text.length() || text.charAt(position) != quote) {
        return content.toString();
      }
      content.append(quote);
    }
  }

  private void skipArguments() {
    int open = accept('(') ? 1 : 0;
    while (open > 0) {
      char next = peek();
      if (position == text.length()) {
        throw malformed();
      } else if (next == '\'' || next == '"') {
        quoted(next);
      } else {
        open += next == '(' ? 1 : next == ')' ? -1 : 0;
        position++;
      }
    }
  }

  private int number() {
    try {
      return Integer.parseInt(word());
    } catch (NumberFormatException e) {
      throw malformed();
    }
  }

  private char peek() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position < text.length() ? text.charAt(position) : 0;
  }

  private boolean accept(char symbol) {
    boolean found = peek() == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw malformed();
    }
  }

  private LakeException malformed() {
    return LakeException.Kind.INVALID_ARGUMENT.error("Not the name of a type: " + text);
  }
}
