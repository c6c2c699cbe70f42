package org.ducklakejdbc.examples.spark;

import java.io.IOException;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Its one argument is the lake's URL. */
public final class SparkExample {
  private static final long ROWS = 20_000;
  private static final int PARTITIONS = 4;
  private static final String PROCESS_ID = "reflect('java.lang.ProcessHandle', 'current')";

  private final SparkSession spark;
  private final Map<String, String> lake;

  private SparkExample(SparkSession spark, String url) {
    this.spark = spark;
    this.lake = Map.of("url", url, "driver", "org.ducklakejdbc.DuckLakeDriver");
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = SparkSession.builder().appName("ducklake").getOrCreate()) {
      new SparkExample(spark, arguments[0]).run();
    }
  }

  private void run() {
    write(events(0), SaveMode.Overwrite);
    long snapshot =
        reader()
            .option("query", "SELECT max(snapshot_id) FROM snapshots()")
            .load()
            .first()
            .getLong(0);
    write(events(ROWS), SaveMode.Append);

    // Each partition has a connection of its own, and the pin makes them all see the same rows.
    Dataset<Row> pinned =
        reader()
            .option("dbtable", "events")
            .option("snapshot_version", snapshot)
            .option("partitionColumn", "id")
            .option("lowerBound", 0)
            .option("upperBound", ROWS)
            .option("numPartitions", PARTITIONS)
            .load();
    Row read =
        pinned
            .selectExpr("*", PROCESS_ID + " AS reader")
            .selectExpr("count(*)", "size(collect_set(reader))")
            .first();
    System.out.printf(
        "Read %d rows at the snapshot, in %d processes%n", read.getLong(0), read.getInt(1));
    System.out.println("Changed rows: " + pinned.drop("writer").exceptAll(events(0)).count());

    Dataset<Row> latest = reader().option("dbtable", "events").load();
    System.out.println(
        "Urgent since July: " + latest.where("urgent AND day >= DATE '2026-07-01'").count());
  }

  /** Rows of several types. Every tenth is NULL but for its id. */
  private Dataset<Row> events(long first) {
    return spark
        .range(first, first + ROWS, 1, PARTITIONS)
        .selectExpr("id", "nullif(CAST(id % 10 AS INT), 0) AS digit")
        .selectExpr(
            "id",
            "digit",
            "'event ' || digit AS name",
            "digit > 7 AS urgent",
            "CAST(digit AS TINYINT) AS level",
            "CAST(digit / 4 AS FLOAT) AS share",
            "digit / 3 AS weight",
            "CAST(digit * 1.25 AS DECIMAL(10, 2)) AS price",
            "make_date(2026, digit, 1) AS day",
            "timestamp_micros(id * 1000001 + digit) AS seen",
            "CAST(string(digit) AS BINARY) AS payload");
  }

  /** Each partition is written by an executor, and committed as a snapshot of its own. */
  private void write(Dataset<Row> rows, SaveMode mode) {
    rows.selectExpr("*", PROCESS_ID + " AS writer")
        .write()
        .format("jdbc")
        .options(lake)
        .option("dbtable", "events")
        .mode(mode)
        .save();
  }

  private DataFrameReader reader() {
    return spark.read().format("jdbc").options(lake);
  }
}
