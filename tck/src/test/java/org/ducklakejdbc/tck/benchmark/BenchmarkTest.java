package org.ducklakejdbc.tck.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchmarkTest {
  private final StringWriter output = new StringWriter();

  @Test
  void runsEveryWorkload() {
    assertThat(run("--tiny", "--seconds=0", "--tpch-scale=0.01", "--catalogs=sqlite"))
        .as("%s", output)
        .isZero();
    assertThat(
            output
                .toString()
                .lines()
                .filter(line -> line.contains("|sqlite|") && !line.contains("|10|sqlite|")))
        .allMatch(line -> line.matches("\\|[a-z-]+\\|\\w*\\|sqlite(\\|[0-9.]+){5}\\|"))
        .map(line -> line.substring(1, line.indexOf('|', 1)))
        .containsOnly(
            "small-aggregate",
            "point-lookup",
            "count",
            "scan-small-files",
            "fetch",
            "get-columns",
            "tpch",
            "insert-row",
            "insert-batch",
            "update-row",
            "writer-threads",
            "writer-processes");
    assertThat(output.toString())
        .containsPattern("\\|merge_adjacent_files\\|10\\|sqlite(\\|[0-9.]+){2}\\|");
  }

  @Test
  void namesTheWorkloadsWhenOneIsUnknown() {
    assertThat(run("--workloads=count,typo")).isEqualTo(2);
    assertThat(output.toString()).contains("point-lookup");
  }

  @Test
  void refusesAWrongResult() {
    Workload count = new Count("count", new NumberedRows(2, 100));
    assertThatIllegalStateException()
        .isThrownBy(() -> new Contender("the driver", count, round -> List.of("199")))
        .withMessageContainingAll("199", "200");
  }

  private int run(String... arguments) {
    PrintWriter writer = new PrintWriter(output);
    return Benchmark.command().setOut(writer).setErr(writer).execute(arguments);
  }
}
