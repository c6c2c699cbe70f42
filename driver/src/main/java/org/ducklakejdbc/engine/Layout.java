package org.ducklakejdbc.engine;

import java.util.List;
import org.ducklakejdbc.result.SqlType;

/**
 * How the engine stores a type in vectors.
 *
 * @param width the bytes of each row in the vector's own data
 * @param children as stored: a map has one, of key and value pairs; a union's first is its tag
 * @param labels an enum's
 */
record Layout(SqlType type, int width, List<Layout> children, List<String> labels) {
  /** A string's length and then its bytes, or their first four and a pointer. */
  static final int STRING_WIDTH = 16;

  static Layout of(SqlType type, List<Layout> children, List<String> labels) {
    return new Layout(type, width(type, labels.size()), children, labels);
  }

  static Layout of(SqlType scalar) {
    return of(scalar, List.of(), List.of());
  }

  private static int width(SqlType type, int labels) {
    int digits = type.precision();
    return switch (type.kind()) {
      case NULL, OTHER, ARRAY, STRUCT, TUPLE, UNION, VARIANT -> 0;
      case BOOLEAN, TINYINT, UTINYINT -> 1;
      case SMALLINT, USMALLINT -> 2;
      case INTEGER, UINTEGER, FLOAT, DATE -> 4;
      case BIGINT, UBIGINT, DOUBLE, TIME, TIME_NS, TIMETZ -> 8;
      case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS -> 8;
      case HUGEINT, UHUGEINT, UUID, INTERVAL, LIST, MAP -> 16;
      case VARCHAR, JSON, BLOB, BIT, BIGNUM, GEOMETRY -> STRING_WIDTH;
      case DECIMAL -> digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16;
      case ENUM -> labels <= 0xFF ? 1 : labels <= 0xFFFF ? 2 : 4;
    };
  }

  boolean isString() {
    return switch (type.kind()) {
      case VARCHAR, JSON, BLOB, BIT, BIGNUM, GEOMETRY -> true;
      default -> false;
    };
  }
}
