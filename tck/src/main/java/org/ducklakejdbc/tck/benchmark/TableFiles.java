package org.ducklakejdbc.tck.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** How the bare engine reads a lake's table. */
final class TableFiles {
  private TableFiles() {}

  /** A table function call that reads all of the table's files. */
  static String scan(Lake lake, String table) throws IOException {
    return read(
        lake.dataFiles().stream()
            .filter(file -> file.endsWith(table + "/" + file.getFileName()))
            .map(Sql::literal)
            .collect(joining(", ", "[", "]")));
  }

  static String read(String filesSql) {
    return "read_parquet(" + filesSql + ", hive_partitioning = false)";
  }
}
