package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;

/** What a statement fetches from a catalog does not grow with the parts that it does not need. */
class LargeCatalogTest {
  @OnEveryCatalog(only = CatalogKind.POSTGRESQL)
  void listsInAFewQueriesAndFetchesOnlyOneTablesStatistics(Lake lake)
      throws IOException, SQLException {
    lake.execute(
        "CREATE TABLE large AS FROM range(20) r(n)",
        "CREATE TABLE small AS FROM range(20) r(n)",
        IntStream.range(2, 5_000)
            .mapToObj("CREATE TABLE t%d (n BIGINT)"::formatted)
            .collect(Collectors.joining(";", "BEGIN;", ";COMMIT")));
    // These files are never read, and so need not exist.
    lake.editCatalog(
        "INSERT INTO ducklake_data_file (data_file_id, table_id, begin_snapshot, path, path_is_relative, file_format, record_count, row_id_start)"
            + " SELECT i, 1, 1, i || '.parquet', true, 'parquet', 1, i + 20 FROM generate_series(2, 20000) i",
        "INSERT INTO ducklake_file_column_stats (data_file_id, table_id, column_id, min_value, max_value) SELECT i, 1, 1, i, i FROM generate_series(2, 20000) i",
        "UPDATE ducklake_snapshot SET next_file_id = 20001 WHERE snapshot_id > 0");
    try (Relay relay = new Relay(lake, Duration.ZERO)) {
      Connection connection = relay.connect();
      int columns = 0;
      try (ResultSet rows = connection.getMetaData().getColumns("lake", "main", "%", "%")) {
        while (rows.next()) {
          columns++;
        }
      }
      assertThat(columns).isEqualTo(5_000);
      assertThat(relay.traffic().requests()).isBetween(1L, 100L);
      assertRows(connection, "FROM small WHERE n = 7").containsExactly("7");
      assertThat(relay.traffic().answeredBytes()).isBetween(1L, 20_000L);
    }
  }
}
