package org.ducklakejdbc.cli;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** CSV with a header. As in PostgreSQL and DuckDB, NULL is nothing and the empty string is "". */
final class CsvFormat {
  private CsvFormat() {}

  static void print(ResultSet rows, Writer output) throws SQLException, IOException {
    ResultSetMetaData columns = rows.getMetaData();
    int count = columns.getColumnCount();
    for (int i = 1; i <= count; i++) {
      field(columns.getColumnLabel(i), output);
      output.write(i < count ? ',' : '\n');
    }
    while (rows.next()) {
      for (int i = 1; i <= count; i++) {
        field(rows.getString(i), output);
        output.write(i < count ? ',' : '\n');
      }
    }
  }

  private static void field(@Nullable String text, Writer output) throws IOException {
    if (text != null) {
      output.write(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
    }
  }

  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter == ',' || letter == '"' || letter == '\n' || letter == '\r') {
        return true;
      }
    }
    return text.isEmpty();
  }
}
