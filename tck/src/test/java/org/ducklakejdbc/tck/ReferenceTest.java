package org.ducklakejdbc.tck;

import static java.util.Objects.requireNonNull;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ducklakejdbc.tck.harness.BareEngine;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.Executable;

/**
 * DuckDB's ducklake extension and this driver take turns on one lake, and both agree with plain
 * DuckDB tables. Run with {@code -Preference -Dreference.jar=... -Dreference.properties=a=1,b=2}.
 */
@Tag("reference")
class ReferenceTest {
  private static Reference reference;

  /** A table {@code (k INTEGER, v type)}, and the values of {@code v} as SQL. */
  private record Sample(String table, String type, List<String> values) {
    String insert(int firstKey) {
      List<String> rows = new ArrayList<>();
      values.forEach(value -> rows.add("(" + (firstKey + rows.size()) + ", " + value + ")"));
      return "INSERT INTO %s VALUES %s, (%d, NULL)"
          .formatted(table, String.join(", ", rows), firstKey + 99);
    }
  }

  @BeforeAll
  static void load() throws IOException, ReflectiveOperationException {
    String jar = requireNonNull(System.getProperty("reference.jar"), "Give -Dreference.jar");
    reference = new Reference(Path.of(jar), System.getProperty("reference.properties", ""));
  }

  @OnEveryCatalog
  void readsEveryTypeThatWeWroteToFiles(Lake lake) throws SQLException {
    assertReadsEveryType(lake, "data_inlining_row_limit=0");
  }

  @OnEveryCatalog
  void readsEveryTypeThatWeWroteWithInliningOn(Lake lake) throws SQLException {
    assertReadsEveryType(lake, "data_inlining_row_limit=100");
  }

  @OnEveryCatalog
  void goesOnWritingOurLakeAndHandsItBack(Lake lake) throws SQLException {
    List<List<String>> turns =
        List.of(
            List.of(
                "CREATE SCHEMA \"Zoë's\"",
                "CREATE TABLE \"Zoë's\".t (id INTEGER NOT NULL, v VARCHAR DEFAULT 'none', s STRUCT(x INTEGER))",
                "INSERT INTO \"Zoë's\".t SELECT range, 'v' || range, {'x': range} FROM range(100)",
                "INSERT INTO \"Zoë's\".t (id) VALUES (100)"),
            List.of(
                "INSERT INTO \"Zoë's\".t (id) VALUES (101), (102)",
                "INSERT INTO \"Zoë's\".t (id) FROM range(200, 250)",
                "DELETE FROM \"Zoë's\".t WHERE id BETWEEN 10 AND 39",
                "UPDATE \"Zoë's\".t SET v = 'changed' WHERE id IN (5, 101)",
                "ALTER TABLE \"Zoë's\".t ADD COLUMN tier INTEGER DEFAULT 3",
                "ALTER TABLE \"Zoë's\".t ALTER id TYPE BIGINT"),
            List.of(
                "INSERT INTO \"Zoë's\".t (id, tier) SELECT range, 9 FROM range(300, 320)",
                "INSERT INTO \"Zoë's\".t (id) VALUES (-5000000000)"),
            List.of("DELETE FROM \"Zoë's\".t WHERE id % 7 = 0"));
    try (Connection oracle = BareEngine.open()) {
      for (int turn = 0; turn < turns.size(); turn++) {
        String[] statements = turns.get(turn).toArray(String[]::new);
        Sql.execute(oracle, statements);
        try (Connection writer = turn % 2 == 0 ? lake.connect() : reference.connect(lake)) {
          Sql.execute(writer, statements);
        }
        assertBothRead(
            lake,
            oracle,
            List.of(
                "SELECT COLUMNS(*)::VARCHAR FROM \"Zoë's\".t",
                "SELECT min(id), max(id), count(*) FROM \"Zoë's\".t"));
      }
      try (Connection theirs = reference.connect(lake)) {
        assertRows(theirs, "SELECT count(*) - count(DISTINCT rowid) FROM \"Zoë's\".t")
            .containsExactly("0");
        assertRows(theirs, "SELECT changes::VARCHAR FROM lake.snapshots()").hasSize(14);
        Sql.execute(
            theirs,
            "CHECKPOINT",
            "CALL ducklake_delete_orphaned_files('lake', cleanup_all => true)");
      }
      assertBothRead(lake, oracle, List.of("SELECT COLUMNS(*)::VARCHAR FROM \"Zoë's\".t"));
    }
  }

  private static void assertReadsEveryType(Lake lake, String option) throws SQLException {
    List<String> queries = new ArrayList<>();
    try (Connection oracle = BareEngine.open()) {
      try (Connection ours = lake.connect(option)) {
        for (Sample sample : samples()) {
          String create =
              "CREATE TABLE %s (k INTEGER, v %s)".formatted(sample.table(), sample.type());
          Sql.execute(oracle, create, sample.insert(0));
          Sql.execute(ours, create, sample.insert(0));
          queries.add("SELECT k, v::VARCHAR, typeof(v) FROM " + sample.table());
          queries.add("SELECT k FROM " + sample.table() + " WHERE v IS NULL");
        }
      }
      // The reference prunes by our statistics, and answers min and max from them.
      for (SampleType type : SampleType.values()) {
        queries.add("SELECT min(v)::VARCHAR, max(v)::VARCHAR FROM " + table(type));
        for (String value : type.samples()) {
          queries.add("SELECT k FROM %s WHERE v = %s".formatted(table(type), type.constant(value)));
        }
      }
      assertBothRead(lake, oracle, queries);
    }
  }

  /** In turn, because a DuckDB catalog admits one client. */
  private static void assertBothRead(Lake lake, Connection oracle, List<String> queries)
      throws SQLException {
    try (Connection theirs = reference.connect(lake)) {
      assertAgrees("the reference on " + lake.kind(), theirs, oracle, queries);
    }
    try (Connection ours = lake.connect()) {
      assertAgrees("this driver on " + lake.kind(), ours, oracle, queries);
    }
  }

  private static void assertAgrees(
      String who, Connection reader, Connection oracle, List<String> queries) {
    List<Executable> checks = new ArrayList<>();
    for (String sql : queries) {
      checks.add(
          () -> assertRows(reader, sql).containsExactlyInAnyOrderElementsOf(Sql.rows(oracle, sql)));
    }
    assertAll(who, checks);
  }

  private static List<Sample> samples() {
    List<Sample> samples = new ArrayList<>();
    for (SampleType type : SampleType.values()) {
      samples.add(
          new Sample(
              table(type), type.sql(), type.samples().stream().map(type::constant).toList()));
    }
    samples.add(new Sample("lists", "VARCHAR[]", List.of("['a, b', NULL, 'NULL', '']", "[]")));
    samples.add(
        new Sample(
            "structs",
            "STRUCT(a INTEGER, b STRUCT(c DOUBLE[]))",
            List.of("{'a': 1, 'b': {'c': [0.5]}}", "{'a': NULL, 'b': NULL}")));
    samples.add(
        new Sample(
            "maps",
            "MAP(VARCHAR, DATE)",
            List.of("MAP {'k=1': DATE '2026-01-02', 'z': NULL}", "MAP {}")));
    samples.add(
        new Sample("variants", "VARIANT", List.of("{'n': 7, 's': 'hi'}::VARIANT", "42::VARIANT")));
    samples.add(new Sample("geometries", "GEOMETRY", List.of("'POINT(1 2)'::GEOMETRY")));
    return samples;
  }

  private static String table(SampleType type) {
    return "of_" + type.name().toLowerCase(Locale.ROOT);
  }
}
