package org.ducklakejdbc.tck.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;
import static org.ducklakejdbc.tck.harness.CatalogKind.SQLITE;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.Lake;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Long use in a 256 MB heap leaves a process as large as it was. {@code -Dleaks.full} runs the full
 * sizes.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class LeakTest {
  private static final boolean FULL = System.getProperty("leaks.full") != null;

  @OnEveryCatalog(only = POSTGRESQL)
  void connections(Lake lake) throws Exception {
    assertLevel(Soak.CONNECTIONS, lake, 100, FULL ? 10_000 : 1_000);
  }

  @OnEveryCatalog(only = SQLITE)
  void soleConnections(Lake lake) throws Exception {
    assertLevel(Soak.SOLE_CONNECTIONS, lake, 100, FULL ? 10_000 : 60);
  }

  @OnEveryCatalog(only = SQLITE)
  void statements(Lake lake) throws Exception {
    assertLevel(Soak.STATEMENTS, lake, 100, FULL ? 100_000 : 8_000);
  }

  @OnEveryCatalog(only = SQLITE)
  void resultsThatNobodyCloses(Lake lake) throws Exception {
    assertLevel(Soak.UNCLOSED_RESULTS, lake, 100, FULL ? 50_000 : 4_000);
  }

  @OnEveryCatalog(only = SQLITE)
  void smallInsertsIntoAWideTable(Lake lake) throws Exception {
    assertLevel(Soak.WIDE_INSERTS, lake, 100, FULL ? 5_000 : 100);
  }

  /** The rows take 50 bytes each in the engine. */
  @OnEveryCatalog(only = SQLITE)
  void aResultLargerThanTheHeapAndTheMemoryLimit(Lake lake) throws Exception {
    int rows = FULL ? 50_000_000 : 8_000_000;
    assertLevel(Soak.LARGE_RESULT, lake, rows, rows);
  }

  private static void assertLevel(Soak soak, Lake lake, int rows, int rounds) throws Exception {
    lake.execute(
        "CREATE TABLE t AS SELECT range AS id, 'n' || range || repeat('.', (range >= 100)::INTEGER * 20) AS name FROM range("
            + rows
            + ")");
    List<Footprint> quarters = run(soak, lake.url("memory_limit=128MB", "threads=2"), rounds);
    if (FULL) {
      System.out.println(soak + ": " + quarters);
    }
    Footprint warm = quarters.get(0);
    Footprint last = quarters.get(3);
    // A timer or a catalog connection may happen to be there at one moment and not at the other.
    assertThat(last.threads()).as("%s", quarters).isLessThanOrEqualTo(warm.threads() + 3);
    assertThat(last.handles()).as("%s", quarters).isLessThanOrEqualTo(warm.handles() + 3);
    assertThat(last.heapKilobytes()).as("%s", quarters).isLessThan(warm.heapKilobytes() + 1024);
    assertThat(last.nativeKilobytes())
        .as("%s", quarters)
        .isLessThan(warm.nativeKilobytes() + 16 * 1024);
  }

  private static List<Footprint> run(Soak soak, String url, int rounds) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The optimising compiler's memory comes and goes, and would drown a leak.
    command.addAll(
        List.of(
            "-Xms256m",
            "-Xmx256m",
            "-XX:+AlwaysPreTouch",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1"));
    // Otherwise a collection may leave garbage in place.
    command.add("-XX:MarkSweepAlwaysCompactCount=1");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Soak.class.getName()));
    command.addAll(List.of(soak.name(), url, Integer.toString(rounds)));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      List<String> lines = output.lines().toList();
      assertThat(process.onExit().join().exitValue()).as(String.join("\n", lines)).isZero();
      return lines.stream()
          .filter(line -> line.startsWith("Footprint"))
          .map(Footprint::parse)
          .toList();
    } finally {
      process.destroy();
    }
  }
}
