package org.ducklakejdbc.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What applications do on their first day. */
class ScenarioTest {
  private final TimeZone jvmZone = TimeZone.getDefault();

  @BeforeEach
  void create(Lake lake) throws SQLException {
    lake.execute(
        "CREATE TABLE invoice (id INTEGER NOT NULL, total DECIMAL(12,4), token UUID, parts DECIMAL(12,4)[])");
  }

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(jvmZone);
  }

  @OnEveryCatalog
  void instantsSurviveTheNightWhenClocksGoBack(Lake lake) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    Connection connection = lake.connect();
    Sql.execute(
        connection,
        "CREATE TABLE single (moment TIMESTAMPTZ)",
        "CREATE TABLE batched (moment TIMESTAMPTZ)");
    List<Timestamp> moments =
        Stream.of("2026-10-24T23:30:00Z", "2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z")
            .map(text -> Timestamp.from(Instant.parse(text)))
            .toList();
    PreparedStatement single = connection.prepareStatement("INSERT INTO single VALUES (?)");
    PreparedStatement batched = connection.prepareStatement("INSERT INTO batched VALUES (?)");
    for (Timestamp moment : moments) {
      single.setTimestamp(1, moment);
      single.executeUpdate();
      batched.setTimestamp(1, moment);
      batched.addBatch();
    }
    batched.executeBatch();
    for (String table : List.of("single", "batched")) {
      String sql = "SELECT epoch_ms(moment), moment FROM " + table + " ORDER BY 1";
      assertThat(Sql.query(connection, sql, row -> new Timestamp(row.getLong(1))))
          .isEqualTo(moments);
      assertThat(Sql.query(connection, sql, row -> row.getTimestamp(2))).isEqualTo(moments);
      for (Timestamp moment : moments) {
        assertRows(
                connection, "SELECT epoch_ms(moment) FROM " + table + " WHERE moment = ?", moment)
            .containsExactly(Long.toString(moment.getTime()));
      }
    }
  }

  @OnEveryCatalog
  void aWallClockIsStoredAsItIsInAnyJvmZone(Lake lake) throws SQLException {
    Connection connection = lake.connect("TimeZone=America/Lima");
    Sql.execute(connection, "CREATE TABLE meeting (starts TIMESTAMP)");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO meeting VALUES (?)");
    for (String zone : List.of("Europe/Berlin", "Pacific/Kiritimati", "America/Lima", "UTC")) {
      TimeZone.setDefault(TimeZone.getTimeZone(zone));
      insert.setTimestamp(1, Timestamp.valueOf("2026-10-25 09:00:00"));
      insert.executeUpdate();
      insert.addBatch();
    }
    insert.executeBatch();
    assertRows(connection, "SELECT starts::VARCHAR, count(*) FROM meeting GROUP BY 1")
        .containsExactly("2026-10-25 09:00:00|8");
  }

  @OnEveryCatalog
  void everyConnectionSeesTheLakeWithNoSetUp(Lake lake) throws SQLException {
    UUID token = UUID.fromString("f0e1d2c3-b4a5-4697-8879-6a5b4c3d2e1f");
    lake.execute("INSERT INTO invoice VALUES (1, 9.5, '" + token + "', [1.25, NULL, 8.25])");
    for (int i = 0; i < 3; i++) {
      Connection connection = lake.connect();
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(
              Sql.read(
                  metadata.getTables(null, null, "%", null), row -> row.getString("TABLE_NAME")))
          .containsExactly("invoice");
      assertRows(connection, "SELECT count(*) FROM main.invoice").containsExactly("1");
      assertThat(
              Sql.read(
                  metadata.getColumns(null, "main", "invoice", "total"),
                  row ->
                      List.of(
                          row.getInt("DATA_TYPE"),
                          row.getInt("COLUMN_SIZE"),
                          row.getInt("DECIMAL_DIGITS"))))
          .containsExactly(List.of(Types.DECIMAL, 12, 4));
      ResultSet row = connection.createStatement().executeQuery("FROM invoice");
      row.next();
      assertThat(row.getObject("token", UUID.class)).isEqualTo(token);
      Array parts = row.getArray("parts");
      assertThat((BigDecimal[]) parts.getArray())
          .containsExactly(new BigDecimal("1.2500"), null, new BigDecimal("8.2500"));
    }
  }

  @OnEveryCatalog
  void aFailedBatchNeedsNoRollbackAndAPreparedQueryStaysCurrent(Lake lake) throws SQLException {
    Connection connection = lake.connect();
    PreparedStatement count =
        connection.prepareStatement("SELECT count(*) FROM invoice WHERE id = 900");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO invoice (id) VALUES (?)");
    insert.setInt(1, 900);
    insert.addBatch();
    insert.setNull(1, Types.INTEGER);
    insert.addBatch();
    assertState("23502", insert::executeBatch).isInstanceOf(BatchUpdateException.class);
    assertThat(Sql.read(count.executeQuery(), Sql::text)).containsExactly("0");
    insert.setInt(1, 900);
    insert.executeUpdate();
    assertThat(Sql.read(count.executeQuery(), Sql::text)).containsExactly("1");
    lake.execute("INSERT INTO invoice (id) VALUES (900)");
    assertThat(Sql.read(count.executeQuery(), Sql::text)).containsExactly("2");
  }
}
