package org.ducklakejdbc.clients.tableau;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.ducklakejdbc.tck.harness.Sql;

/** A constant as Tableau's calculations write it: TRUE, 1, 1.5, 'a', #2026-01-31# or NULL. */
record Value(String text) {
  static final Value NULL = new Value("NULL");
  static final int SPELLINGS = 3;

  String type() {
    if (text.startsWith("'")) {
      return "str";
    }
    if (text.startsWith("#")) {
      return text.contains(":") ? "datetime" : "date";
    }
    return switch (text) {
      case "NULL" -> "null";
      case "TRUE", "FALSE" -> "bool";
      default -> text.contains(".") ? "real" : "int";
    };
  }

  /** Tableau passes an int for a real, and a date for a datetime. */
  boolean fits(String parameter) {
    String wanted = parameter.replace("local", "");
    return wanted.equals(type())
        || equals(NULL)
        || Set.of("int real", "date datetime").contains(type() + " " + wanted);
  }

  /** In one of the SQL types that a column of this Tableau type may have. */
  String sql(String parameter, int spelling) {
    List<String> types =
        switch (equals(NULL) ? parameter : type()) {
          case "bool" -> List.of("BOOLEAN");
          case "int" -> List.of("BIGINT", "INTEGER", "SMALLINT");
          case "real" -> List.of("DOUBLE", "DECIMAL(18, 9)", "DECIMAL(38, 12)");
          case "date" -> List.of("DATE");
          case "datetime" -> List.of("TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP_MS");
          default -> List.of("VARCHAR");
        };
    return "CAST(%s AS %s)".formatted(text.replace('#', '\''), types.get(spelling % types.size()));
  }

  /**
   * Reads a column as Tableau would for this type, after checking that the column has that type.
   */
  static Value read(ResultSet row, int column, String type) throws SQLException {
    Object object = row.getObject(column);
    if (object == null) {
      return NULL;
    }
    assertThat(object)
        .as("a value of type " + type)
        .isInstanceOfAny(
            switch (type) {
              case "bool" -> new Class<?>[] {Boolean.class};
              case "int" -> new Class<?>[] {Long.class, Integer.class, Short.class, Byte.class};
              case "real" -> new Class<?>[] {Number.class};
              case "date" -> new Class<?>[] {java.sql.Date.class};
              case "datetime" ->
                  new Class<?>[] {java.sql.Date.class, Timestamp.class, OffsetDateTime.class};
              default -> new Class<?>[] {String.class};
            });
    return of(type.startsWith("date") ? row.getObject(column, LocalDateTime.class) : object);
  }

  static Value of(Object object) {
    if (object instanceof LocalDateTime time) {
      return new Value(("#" + time + "#").replace("T00:00#", "#").replace('T', ' '));
    }
    return new Value(
        object instanceof String
            ? Sql.literal(object)
            : object.toString().toUpperCase(Locale.ROOT));
  }

  /** The same for equal values. Reals keep 9 digits. */
  String canonical() {
    if (text.matches("-?\\d.*")) {
      BigDecimal number = new BigDecimal(text);
      return (type().equals("int") ? number : number.round(new MathContext(9)))
          .stripTrailingZeros()
          .toPlainString();
    }
    return text;
  }
}
