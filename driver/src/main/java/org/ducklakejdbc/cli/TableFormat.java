package org.ducklakejdbc.cli;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Aligned columns for people. Rows are measured a page at a time, and columns only widen. */
final class TableFormat {
  private static final int PAGE_ROWS = 1000;
  // One very long value overflows its column instead of padding all the others.
  private static final int WIDEST_PADDING = 200;

  private final Writer output;
  private final int[] widths;
  private final boolean[] numeric;

  private TableFormat(ResultSetMetaData columns, Writer output) throws SQLException {
    this.output = output;
    this.widths = new int[columns.getColumnCount()];
    this.numeric = new boolean[widths.length];
    for (int i = 0; i < numeric.length; i++) {
      numeric[i] = isNumber(columns.getColumnType(i + 1));
    }
  }

  static void print(ResultSet rows, Writer output) throws SQLException, IOException {
    new TableFormat(rows.getMetaData(), output).printAll(rows);
  }

  static String rowCount(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private void printAll(ResultSet rows) throws SQLException, IOException {
    String[] header = new String[widths.length];
    for (int i = 0; i < header.length; i++) {
      header[i] = rows.getMetaData().getColumnLabel(i + 1);
    }
    List<Row> headerPage = List.of(measure(header));
    List<Row> page = readPage(rows);
    printPage(headerPage);
    StringJoiner rule = new StringJoiner("-+-", "", "\n");
    for (int width : widths) {
      rule.add("-".repeat(width));
    }
    output.write(rule.toString());
    long count = 0;
    while (!page.isEmpty()) {
      printPage(page);
      count += page.size();
      page = page.size() < PAGE_ROWS ? List.of() : readPage(rows);
    }
    output.write("(" + rowCount(count) + ")\n");
  }

  private List<Row> readPage(ResultSet rows) throws SQLException {
    List<Row> page = new ArrayList<>();
    @Nullable String[] values = new String[widths.length];
    while (page.size() < PAGE_ROWS && rows.next()) {
      for (int i = 0; i < values.length; i++) {
        values[i] = rows.getString(i + 1);
      }
      page.add(measure(values));
    }
    return page;
  }

  private Row measure(@Nullable String[] values) {
    List<List<String>> cells = new ArrayList<>(values.length);
    int height = 1;
    for (int i = 0; i < values.length; i++) {
      String value = values[i];
      List<String> lines =
          (value == null ? "NULL" : value).lines().map(TerminalText::printable).toList();
      for (String line : lines) {
        widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, TerminalText.width(line)));
      }
      height = Math.max(height, lines.size());
      cells.add(lines);
    }
    return new Row(cells, height);
  }

  private void printPage(List<Row> page) throws IOException {
    for (Row row : page) {
      for (int line = 0; line < row.height; line++) {
        StringJoiner text = new StringJoiner(" | ");
        for (int i = 0; i < widths.length; i++) {
          List<String> cell = row.cells.get(i);
          text.add(padded(line < cell.size() ? cell.get(line) : "", i));
        }
        output.write(text.toString().stripTrailing() + "\n");
      }
    }
  }

  private String padded(String text, int column) {
    String padding = " ".repeat(Math.max(0, widths[column] - TerminalText.width(text)));
    return numeric[column] ? padding + text : text + padding;
  }

  private static boolean isNumber(int type) {
    return switch (type) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.NUMERIC,
          Types.DECIMAL,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE ->
          true;
      default -> false;
    };
  }

  /** Each cell is a list of lines, as a query plan has many. */
  private record Row(List<List<String>> cells, int height) {}
}
