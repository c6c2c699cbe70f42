package org.ducklakejdbc.cli;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.ducklakejdbc.jdbc.resultset.LakeResultSet;
import org.ducklakejdbc.jdbc.support.Parameters;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;
import org.ducklakejdbc.result.ValueText;
import org.jspecify.annotations.Nullable;

/** An array with an object for each row, a row to a line. */
final class JsonFormat {
  private JsonFormat() {}

  static void print(ResultSet rows, Writer output) throws SQLException, IOException {
    ResultSetMetaData columns = rows.getMetaData();
    List<String> keys = distinctLabels(columns).stream().map(label -> string(label) + ":").toList();
    boolean[] isJson = new boolean[keys.size()];
    for (int i = 0; i < isJson.length; i++) {
      isJson[i] = columns.getColumnTypeName(i + 1).equals("JSON");
    }
    output.write('[');
    for (String separator = ""; rows.next(); separator = ",\n") {
      StringJoiner row = new StringJoiner(",", separator + "{", "}");
      for (int i = 0; i < isJson.length; i++) {
        row.add(keys.get(i) + column(rows, i + 1, isJson[i]));
      }
      output.write(row.toString());
    }
    output.write("]\n");
  }

  /** Readers of JSON keep only one value of a repeated key. */
  private static List<String> distinctLabels(ResultSetMetaData columns) throws SQLException {
    List<String> labels = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      labels.add(columns.getColumnLabel(i));
    }
    for (int i = 0; i < labels.size(); i++) {
      String label = labels.get(i);
      if (labels.indexOf(label) < i) {
        int number = 1;
        while (labels.contains(label + "_" + number)) {
          number++;
        }
        labels.set(i, label + "_" + number);
      }
    }
    return labels;
  }

  private static String column(ResultSet rows, int index, boolean isJson) throws SQLException {
    Object value = rows.getObject(index);
    if (value == null) {
      return "null";
    } else if (value instanceof Array || value instanceof Struct || value instanceof Map) {
      // As a parameter, a nested value has its field names and its exact times back.
      TypedValue typed = TypedValue.of(Parameters.of(value));
      return value(typed.type(), typed.value(), rows.unwrap(LakeResultSet.class).zone());
    }
    return scalar(value, rows.getString(index), isJson);
  }

  private static String value(SqlType type, @Nullable Object value, ZoneId zone) {
    if (value == null) {
      return "null";
    } else if (value instanceof TypedValue typed) {
      return value(typed.type(), typed.value(), zone);
    } else if (value instanceof List<?> elements) {
      StringJoiner json = new StringJoiner(",", "[", "]");
      int index = 0;
      for (Object element : elements) {
        json.add(value(type.child(type.kind() == BaseType.TUPLE ? index++ : 0), element, zone));
      }
      return json.toString();
    } else if (value instanceof Map<?, ?> entries) {
      return object(type, entries, zone);
    }
    return scalar(value, ValueText.of(type, value, zone), type.kind() == BaseType.JSON);
  }

  private static String object(SqlType type, Map<?, ?> entries, ZoneId zone) {
    boolean isMap = type.kind() == BaseType.MAP;
    StringJoiner json = new StringJoiner(",", "{", "}");
    int index = 0;
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      String key = ValueText.of(type.child(0), entry.getKey(), zone);
      json.add(string(key) + ":" + value(type.child(isMap ? 1 : index++), entry.getValue(), zone));
    }
    return json.toString();
  }

  private static String scalar(Object value, String text, boolean isJson) {
    if (value instanceof BigDecimal number) {
      // SQL's text may lack the zero before the point.
      return number.toPlainString();
    }
    boolean finite = value instanceof Number && Character.isDigit(text.charAt(text.length() - 1));
    return isJson || finite || value instanceof Boolean ? text : string(text);
  }

  private static String string(String text) {
    StringBuilder json = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      switch (letter) {
        case '"', '\\' -> json.append('\\').append(letter);
        case '\n' -> json.append("\\n");
        case '\r' -> json.append("\\r");
        case '\t' -> json.append("\\t");
        default -> {
          if (letter < ' ') {
            json.append("\\u%04x".formatted((int) letter));
          } else {
            json.append(letter);
          }
        }
      }
    }
    return json.append('"').toString();
  }
}
