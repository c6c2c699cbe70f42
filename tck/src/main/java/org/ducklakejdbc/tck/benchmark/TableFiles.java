package org.ducklakejdbc.tck.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/** How the bare engine reads a lake's table. */
final class TableFiles {
  private TableFiles() {}

  /** A table function call with which this engine reads all of the table's files. */
  static String scan(Connection engine, Lake lake, String table) throws IOException, SQLException {
    String files =
        lake.dataFiles().stream()
            .filter(file -> file.substring(0, file.lastIndexOf('/')).endsWith("/" + table))
            .map(Sql::literal)
            .collect(joining(", ", "[", "]"));
    // A long list is slower as a literal in every query.
    Sql.execute(engine, "SET VARIABLE files_of_" + table + " = " + files);
    return read("getvariable('files_of_" + table + "')");
  }

  static String read(String filesSql) {
    return "read_parquet(" + filesSql + ", hive_partitioning = false)";
  }
}
