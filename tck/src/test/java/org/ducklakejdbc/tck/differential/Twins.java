package org.ducklakejdbc.tck.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * The same tables in plain DuckDB, in a lake that reads its files, and in one that keeps copies in
 * memory.
 */
final class Twins implements AutoCloseable {
  private final Lake coldLake = new Lake(CatalogKind.DUCKDB);
  private final Lake warmLake = new Lake(CatalogKind.DUCKDB);
  private final Connection plain = BareEngine.open();
  private final Connection cold = connect(coldLake, "0");
  private final Connection warm = connect(warmLake, "100MB");
  private final List<String> differences = new ArrayList<>();

  Twins() throws IOException, SQLException {
    Sql.execute(plain, "ATTACH ':memory:' AS lake", "USE lake");
  }

  private static Connection connect(Lake lake, String cacheSize) throws SQLException {
    return lake.connect("cache_size=" + cacheSize, "autoinstall_known_extensions=false");
  }

  /** With the tables of {@code tables.sql}, whose copies are ready. */
  static Twins withTables() throws IOException, SQLException {
    Twins twins = new Twins();
    for (String statement : lines("tables.sql")) {
      twins.execute(statement);
    }
    for (String table : List.of("t", "u", "n", "other.t")) {
      twins.warmUp(table);
    }
    return twins;
  }

  static List<String> lines(String resource) throws IOException {
    try (InputStream in = Twins.class.getResourceAsStream("/differential/" + resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .toList();
    }
  }

  void execute(String statement) throws SQLException {
    for (Connection connection : List.of(plain, cold, warm)) {
      Sql.execute(connection, statement);
    }
  }

  /** Moves the lakes' inlined rows to files. */
  void flush() throws SQLException {
    for (Connection connection : List.of(cold, warm)) {
      Sql.execute(connection, "CALL flush_inlined_data()");
    }
  }

  /** The test's timeout ends a wait in vain. */
  private void warmUp(String table) throws SQLException {
    do {
      Sql.rows(warm, "FROM " + table);
    } while (Sql.rows(warm, "EXPLAIN FROM " + table).stream()
        .noneMatch(row -> row.startsWith("lake_cache|")));
  }

  /** Notes any difference, and returns DuckDB's answer. */
  Answer compare(Request request, boolean keepsOrder) {
    Answer expected = Answer.of(plain, request, keepsOrder);
    Answer fromFiles = Answer.of(cold, request, keepsOrder);
    Answer fromCopies = Answer.of(warm, request, keepsOrder);
    if (!fromFiles.agreesWith(expected) || !fromCopies.agreesWith(expected)) {
      differences.add(
          "%n%s%n  DuckDB: %s%n  %s%n"
              .formatted(
                  request,
                  expected,
                  fromFiles.agreesWith(expected)
                      ? "copies: " + fromCopies
                      : "files:  " + fromFiles));
    }
    return expected;
  }

  /** Asserts that nothing has differed since the last call. */
  void assertNoDifference() {
    List<String> found = List.copyOf(differences);
    differences.clear();
    assertThat(found).isEmpty();
  }

  @Override
  public void close() throws IOException, SQLException {
    try (coldLake;
        warmLake) {
      plain.close();
    }
  }
}
