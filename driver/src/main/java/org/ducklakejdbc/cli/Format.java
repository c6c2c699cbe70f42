package org.ducklakejdbc.cli;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The ways to print a result. None holds more than a page of it. */
enum Format {
  TABLE,
  CSV,
  JSON;

  void print(ResultSet rows, Writer output) throws SQLException, IOException {
    switch (this) {
      case TABLE -> TableFormat.print(rows, output);
      case CSV -> CsvFormat.print(rows, output);
      case JSON -> JsonFormat.print(rows, output);
    }
  }
}
