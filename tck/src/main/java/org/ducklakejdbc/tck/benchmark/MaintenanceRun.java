package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;
import org.ducklakejdbc.tck.harness.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Times each maintenance call once, in turn, on a lake that has a number of files and of snapshots.
 * Every call uses up what it works on, so there is no warm-up but that of a smaller run before.
 */
record MaintenanceRun(int size) {
  static final String NAME = "maintenance";

  private static final String TOTAL = "SELECT count(*), sum(n) FROM t";

  /**
   * A call, the statements that give it work, and a query with the number of things that it did.
   */
  private record Step(
      String name,
      List<String> before,
      String query,
      long expected,
      @Nullable String countAfterwards) {
    Step(String name, List<String> before, String query, long expected) {
      this(name, before, query, expected, null);
    }
  }

  /** The milliseconds of a call, and the megabytes that its thread allocated on the heap. */
  record Cost(String call, double millis, double megabytes) {}

  private List<Step> steps(Lake lake) {
    String files = Sql.literal(lake.folder().resolve("outside"));
    return List.of(
        new Step(
            "table_changes",
            Collections.nCopies(size, "INSERT INTO t FROM range(12)"),
            "SELECT count(*) / 12 FROM lake.table_changes('t', 2, %d)".formatted(size + 1),
            size),
        new Step(
            "merge_adjacent_files",
            List.of(),
            "SELECT sum(files_processed) FROM ducklake_merge_adjacent_files('lake')",
            size),
        new Step(
            "cleanup_old_files",
            List.of(),
            "SELECT count(*) FROM ducklake_cleanup_old_files('lake', cleanup_all => true)",
            size),
        new Step(
            "flush_inlined_data",
            Collections.nCopies(size, "INSERT INTO t VALUES (0)"),
            "SELECT sum(rows_flushed) FROM ducklake_flush_inlined_data('lake')",
            size),
        new Step(
            "expire_snapshots",
            List.of(),
            "SELECT count(*) FROM ducklake_expire_snapshots('lake', versions => range(%d))"
                .formatted(size),
            size),
        new Step(
            "add_data_files",
            List.of(
                "CREATE TABLE u (n BIGINT)",
                "COPY (SELECT i %% 12 AS n, i // 12 AS f FROM range(%d) r(i)) TO %s (FORMAT parquet, PARTITION_BY f)"
                    .formatted(size * 12, files)),
            "SELECT count(*) FROM ducklake_add_data_files('lake', 'u', %s || '/*/*.parquet', hive_partitioning => false)"
                .formatted(files),
            size,
            // The peer's call returns no rows.
            "SELECT count(*) / 12 FROM u"),
        new Step(
            "rewrite_data_files",
            List.of("DELETE FROM u WHERE n < 6"),
            "SELECT sum(files_processed) FROM ducklake_rewrite_data_files('lake', 'u', delete_threshold => 0.4)",
            size),
        new Step(
            "delete_orphaned_files",
            List.of(
                "COPY (SELECT 1 AS n, i FROM range(%d) r(i)) TO %s (FORMAT parquet, PARTITION_BY i)"
                    .formatted(size, Sql.literal(lake.dataPath() + "stray"))),
            "SELECT count(*) FROM ducklake_delete_orphaned_files('lake', older_than => now() + INTERVAL 1 HOUR)",
            size));
  }

  List<Cost> measure(Lake lake, Connection connection) throws SQLException {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Sql.execute(connection, "CREATE TABLE t (n BIGINT)");
    List<Cost> costs = new ArrayList<>();
    for (Step step : steps(lake)) {
      Sql.execute(connection, step.before.toArray(String[]::new));
      long allocated = threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      long done = Sql.query(connection, step.query, row -> row.getLong(1)).get(0);
      costs.add(
          new Cost(
              step.name,
              (System.nanoTime() - start) / 1e6,
              (threads.getCurrentThreadAllocatedBytes() - allocated) / 1e6));
      Stopwatch.check(
          step.name,
          step.countAfterwards == null
              ? done
              : Sql.query(connection, step.countAfterwards, row -> row.getLong(1)).get(0),
          step.expected);
    }
    Stopwatch.check("the table", Sql.row(connection, TOTAL), size * 13 + "|" + size * 66);
    return costs;
  }

  /** A table with a row for each call, size and catalog. */
  static void report(
      List<Integer> sizes,
      List<CatalogKind> catalogs,
      @Nullable Reference peer,
      MarkdownTable table)
      throws IOException, SQLException {
    table.header(
        Stream.concat(
                Stream.of("Call", "Size", "Catalog", "Driver", "Allocated, MB"),
                peer == null ? Stream.of() : Stream.of("Peer", "Peer / driver"))
            .toList());
    for (CatalogKind catalog : catalogs) {
      for (int size : sizes) {
        try (Lake lake = new Lake(catalog);
            Lake peerLake = new Lake(catalog)) {
          List<Cost> ours = new MaintenanceRun(size).measure(lake, lake.connect());
          List<Cost> theirs =
              peer == null
                  ? null
                  : new MaintenanceRun(size).measure(peerLake, peer.connect(peerLake));
          for (int i = 0; i < ours.size(); i++) {
            List<String> cells =
                new ArrayList<>(
                    List.of(ours.get(i).call, String.valueOf(size), catalog.toString()));
            MarkdownTable.add(cells, ours.get(i).millis, ours.get(i).megabytes);
            if (theirs != null) {
              MarkdownTable.add(
                  cells, theirs.get(i).millis, theirs.get(i).millis / ours.get(i).millis);
            }
            table.line(cells);
          }
        }
      }
    }
  }
}
