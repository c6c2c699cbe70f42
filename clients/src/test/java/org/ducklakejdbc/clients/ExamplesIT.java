package org.ducklakejdbc.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The examples, each in a process of its own. */
class ExamplesIT {
  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "SQLITE", "POSTGRESQL"})
  void jdbi(CatalogKind kind) throws Exception {
    try (Lake lake = Lakes.create(kind)) {
      ProcessBuilder example =
          Programs.java(
              Programs.exampleJars("jdbi"),
              "org.ducklakejdbc.examples.jdbi.JdbiExample",
              lake.url());
      assertThat(Programs.run(example, lake.folder()))
          .containsExactly(
              "Added 1001, such as Reading[sensor=roof, taken=2026-01-01T01:01, celsius=11.0]",
              "Average now: 11.5",
              "Average as loaded: 12.0");
      assertThat(Sql.row(lake.connect(), "SELECT count(DISTINCT id), count(*) FROM reading"))
          .isEqualTo("1000|1000");
      // The lake, the table, the batch and the calibration.
      assertThat(Sql.row(lake.connect(), "SELECT count(*) FROM snapshots()")).isEqualTo("4");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "SQLITE", "POSTGRESQL"})
  void spring(CatalogKind kind) throws Exception {
    try (Lake lake = Lakes.create(kind)) {
      ProcessBuilder example =
          Programs.java(
              Programs.exampleJars("spring"),
              "org.ducklakejdbc.examples.spring.SpringExample",
              "--spring.datasource.url=" + lake.url());
      assertThat(Programs.run(example, lake.folder()))
          .containsExactly(
              "Not enough for Item[product=mango, quantity=5]",
              "Stock: [Level[product=apple, quantity=7], Level[product=mango, quantity=2], Level[product=pear, quantity=3]]",
              "Latest: 2026-03-03 [Item[product=apple, quantity=3]]",
              "Purchases: 1");
      assertThat(
              Sql.rows(
                  lake.connect(),
                  "SELECT customer, product FROM purchase FULL JOIN item ON item.purchase = id"))
          .containsExactly("bakery|apple");
    }
  }

  @Test
  void jupyter() throws Exception {
    assumeTrue(
        Python.has("jpype", "pandas", "matplotlib", "nbconvert", "ipykernel"),
        "Needs TCK_PYTHON to name a Python with the packages of examples/jupyter/environment.yml");
    try (Lake lake = Lakes.create(CatalogKind.SQLITE)) {
      ProcessBuilder notebook =
          Python.command(
              "-m",
              "nbconvert",
              "--execute",
              "--to=markdown",
              "--no-input",
              "--output-dir=.",
              Tree.ROOT.resolve("examples/jupyter/lake.ipynb").toString());
      notebook.environment().put("DUCKLAKE_URL", lake.url());
      Programs.run(notebook, lake.folder());
      assertThat(lake.folder().resolve("lake.md"))
          .content(UTF_8)
          .contains(
              "<td>2026-01-03</td>", "Corrections by month: [0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2]")
          .doesNotContain("Warning");
      assertThat(lake.folder().resolve("lake_files")).isDirectoryContaining("glob:**.png");
      assertThat(Sql.row(lake.connect(), "SELECT count(*), count(celsius), max(day) FROM weather"))
          .isEqualTo("728|728|2026-12-31 00:00:00");
    }
  }

  /** Spark's {@code local-cluster} starts each executor as a JVM of its own. */
  @Test
  void spark() throws Exception {
    try (Lake lake = Lakes.create(CatalogKind.POSTGRESQL)) {
      Path built = Tree.ROOT.resolve("examples/spark/target");
      // Executors get their libraries from SPARK_HOME/jars, and work in SPARK_HOME/work.
      Path home = Files.createDirectory(lake.folder().resolve("spark"));
      Files.createSymbolicLink(home.resolve("jars"), built.resolve("jars"));
      ProcessBuilder submit =
          Programs.java(
              Programs.exampleJars("spark"),
              "@" + Tree.ROOT.resolve("examples/spark/local-cluster.args"),
              "--class",
              "org.ducklakejdbc.examples.spark.SparkExample",
              "--jars",
              Tree.DRIVER_JAR.toString(),
              built.resolve("jars/example.jar").toString(),
              lake.url());
      submit
          .environment()
          .putAll(
              Map.of(
                  "SPARK_HOME",
                  home.toString(),
                  "SPARK_SCALA_VERSION",
                  "2.13",
                  "SPARK_LOCAL_IP",
                  "127.0.0.1",
                  "SPARK_LOCAL_HOSTNAME",
                  "127.0.0.1",
                  "JAVA_HOME",
                  System.getProperty("java.home")));
      assertThat(Programs.run(submit, lake.folder()))
          .containsExactly(
              "Read 20000 rows at the snapshot, in 2 processes",
              "Changed rows: 0",
              "Urgent since July: 8000");
      assertThat(
              Sql.row(
                  lake.connect(),
                  "SELECT count(*), count(DISTINCT id), count(DISTINCT writer), count(DISTINCT snapshot_id) FROM events"))
          .isEqualTo("40000|40000|2|8");
    }
  }
}
