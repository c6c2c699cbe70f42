package org.ducklakejdbc.jdbc.metadata;

import java.sql.JDBCType;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.sql.escape.EscapeTypes;

/** Which conversions <code>{fn CONVERT}</code> makes, which are the engine's casts. */
final class Convertible {
  private static final Set<String> NUMBERS =
      Set.of("BOOLEAN", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL");
  private static final Map<String, Set<String>> TIMES =
      Map.of(
          "DATE", Set.of("TIMESTAMP", "TIMESTAMPTZ"),
          "TIME", Set.of("TIMETZ"),
          "TIMETZ", Set.of("TIME"),
          "TIMESTAMP", Set.of("DATE", "TIME", "TIMETZ", "TIMESTAMPTZ"),
          "TIMESTAMPTZ", Set.of("DATE", "TIMETZ", "TIMESTAMP"));

  private Convertible() {}

  static boolean between(int fromCode, int toCode) {
    return type(fromCode).flatMap(from -> type(toCode).map(to -> casts(from, to))).orElse(false);
  }

  private static Optional<String> type(int code) {
    return Arrays.stream(JDBCType.values())
        .filter(type -> type.getVendorTypeNumber() == code)
        .findFirst()
        .flatMap(type -> EscapeTypes.find(type.getName()))
        .map(name -> SqlType.parse(name).kind().name());
  }

  private static boolean casts(String from, String to) {
    return from.equals(to)
        || from.equals("VARCHAR")
        || to.equals("VARCHAR")
        || (NUMBERS.contains(from) && NUMBERS.contains(to))
        || TIMES.getOrDefault(from, Set.of()).contains(to);
  }
}
