package org.ducklakejdbc.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.SampleType;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.BeforeEach;

/** A batch gives what its entries would give one by one, in one snapshot. */
class BatchTest {
  private Connection connection;

  @BeforeEach
  void connect(Lake lake) throws SQLException {
    connection = lake.connect("TimeZone=Asia/Kolkata");
    Sql.execute(connection, "CREATE TABLE t (id INTEGER NOT NULL, v VARCHAR)");
  }

  private int[] batch(String sql, List<List<Object>> rows) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<Object> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  private static List<List<Object>> numbers(int count) {
    return IntStream.range(0, count).mapToObj(i -> List.<Object>of(i, i)).toList();
  }

  @OnEveryCatalog
  void anInsertIsOneFileInOneSnapshot(Lake lake) throws IOException, SQLException {
    assertThat(batch("INSERT INTO t VALUES (?, 'no. ' || (? + 1))", numbers(3000)))
        .hasSize(3000)
        .containsOnly(1);
    assertThat(batch("INSERT INTO t SELECT ?, count(*) FROM t WHERE v <> ?::VARCHAR", numbers(20)))
        .containsOnly(1);
    try (Statement statement = connection.createStatement()) {
      for (int i = 0; i < 50; i++) {
        statement.addBatch("INSERT INTO t VALUES (" + i + ", 'a'), (-1, DEFAULT)");
      }
      assertThat(statement.executeBatch()).containsOnly(2);
    }
    assertThat(lake.dataFiles()).hasSize(3);
    assertRows(connection, "SELECT max(snapshot_id) FROM snapshots()").containsExactly("4");
    assertRows(connection, "SELECT v FROM t WHERE id = 19 ORDER BY v")
        .containsExactly("3019", "a", "no. 20");
  }

  @OnEveryCatalog
  void otherStatementsCountByEntryAndFailAsOne(Lake lake) throws IOException, SQLException {
    batch("INSERT INTO t VALUES (?, ?)", numbers(30));
    assertThat(batch("UPDATE t SET v = ? WHERE id < ?", numbers(4))).containsExactly(0, 1, 2, 3);
    List<String> files = lake.dataFiles();
    List<List<Object>> rows = new ArrayList<>(numbers(30));
    rows.add(Arrays.asList(null, 1));
    assertState("23502", () -> batch("INSERT INTO t VALUES (?, ?)", rows))
        .isInstanceOf(BatchUpdateException.class);
    assertState("23502", () -> batch("UPDATE t SET id = ? WHERE id > -?", rows));
    assertThat(lake.dataFiles()).isEqualTo(files);
    assertRows(connection, "SELECT count(*), sum(id) FROM t").containsExactly("30|435");
  }

  @OnEveryCatalog(only = CatalogKind.SQLITE)
  void storesEachValueAsASingleInsertAndTheEngineWould() throws SQLException {
    Map<String, List<Object>> values = new LinkedHashMap<>();
    for (SampleType type : SampleType.values()) {
      values.put(type.sql(), type.samples().stream().map(type::parameter).toList());
    }
    List<Object> moments =
        List.of(
            Timestamp.valueOf("2026-03-29 02:30:00.123456"),
            LocalDate.of(2026, 1, 2),
            LocalDateTime.of(2026, 1, 2, 3, 4, 5, 6),
            OffsetDateTime.parse("2026-01-02T23:00-07:00"),
            "2026-01-02");
    List<Object> numbers =
        List.of(1, 2L, 2.5, 3.5f, new BigDecimal("2.50"), new BigDecimal("1E+1"), "7", true);
    Stream.of("timestamp", "timestamptz", "date").forEach(type -> values.put(type, moments));
    Stream.of("integer", "double", "decimal(9, 1)", "varchar")
        .forEach(type -> values.put(type, numbers));
    values.put("integer[]", List.of(List.of(1, 2), Arrays.asList(1L, null), "[3]"));
    for (Map.Entry<String, List<Object>> column : values.entrySet()) {
      Sql.execute(connection, "CREATE OR REPLACE TABLE u (k INTEGER, v " + column.getKey() + ")");
      List<List<Object>> rows = column.getValue().stream().map(List::of).toList();
      batch("INSERT INTO u VALUES (0, ?)", rows);
      for (List<Object> row : rows) {
        batch("INSERT INTO u VALUES (1, ?)", List.of(row));
        batch("INSERT INTO u VALUES (1 + 1, ?)", List.of(row));
      }
      List<String> byEngine = Sql.rows(connection, "SELECT v FROM u WHERE k = 2");
      assertRows(connection, "SELECT v FROM u WHERE k = 0")
          .as(column.getKey())
          .containsExactlyInAnyOrderElementsOf(byEngine);
      assertRows(connection, "SELECT v FROM u WHERE k = 1")
          .as(column.getKey())
          .containsExactlyInAnyOrderElementsOf(byEngine);
    }
  }
}
