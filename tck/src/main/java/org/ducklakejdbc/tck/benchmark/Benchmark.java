package org.ducklakejdbc.tck.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command behind the script {@code tck/benchmark}. */
@Command(name = "tck/benchmark", showDefaultValues = true, sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "NullAway.Init"}) // picocli sets the fields.
public final class Benchmark implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--workloads", split = ",", description = "Names of workloads; all if not given.")
  private @Nullable List<String> names;

  @Option(names = "--catalogs", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<CatalogKind> catalogs =
      List.of(CatalogKind.DUCKDB, CatalogKind.SQLITE, CatalogKind.POSTGRESQL);

  @Option(names = "--seconds", description = "Of warm-up, and again of measuring, for each row.")
  private double seconds = 3;

  @Option(names = "--tpch-scale", description = "TPC-H's scale factor.")
  private double tpchScale = 0.1;

  @Option(names = "--sizes", split = ",", description = "Files and snapshots for maintenance.")
  private List<Integer> sizes = List.of(1_000, 10_000);

  @Option(names = "--tiny", description = "Use a hundredth of the files, tables and fetched rows.")
  private boolean tiny;

  @Option(names = "--peer-jar", description = "A duckdb_jdbc jar in which LOAD ducklake works.")
  private @Nullable Path peerJar;

  @Option(names = "--peer-properties", description = "The peer's properties, as in a=1,b=2.")
  private String peerProperties = "";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(command().execute(arguments));
  }

  static CommandLine command() {
    return new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private List<Workload> workloads(Path scratch) {
    int divisor = tiny ? 100 : 1;
    NumberedRows smallFiles = new NumberedRows(2_000 / divisor, 500);
    return List.of(
        new Aggregate("small-aggregate", new NumberedRows(1, 20_000)),
        new PointLookup("point-lookup", smallFiles),
        new Count("count", smallFiles),
        new Aggregate("scan-small-files", smallFiles),
        new Fetch("fetch", 1_000_000 / divisor),
        new GetColumns("get-columns", 500 / divisor),
        new TpchQueries(scratch, tpchScale));
  }

  private List<WriteWorkload> writeWorkloads() {
    Duration round = Duration.ofMillis(Math.round(Math.min(1, seconds) * 1000));
    return List.of(
        new InsertRow("insert-row"),
        new InsertBatch("insert-batch", 2_000),
        new UpdateRow("update-row", tiny ? 2_000 : 200_000),
        new ManyWriters("writer-threads", 20, 1, round),
        new ManyWriters("writer-processes", 20, tiny ? 2 : 4, round));
  }

  @Override
  public Integer call() throws IOException, ReflectiveOperationException, SQLException {
    Reference peer = peerJar == null ? null : new Reference(peerJar, peerProperties);
    Path scratch = Files.createTempDirectory("tck-benchmark-");
    try {
      checkNames(
          Stream.concat(
                  Stream.concat(workloads(scratch).stream(), writeWorkloads().stream())
                      .map(Job::name),
                  Stream.of(MaintenanceRun.NAME))
              .toList());
      Map<Workload.Data, List<Workload>> byData =
          workloads(scratch).stream()
              .filter(this::isWanted)
              .collect(groupingBy(Workload::data, LinkedHashMap::new, toList()));
      Report report = new Report(new MarkdownTable(spec.commandLine().getOut()));
      report.header(peer != null);
      for (Map.Entry<Workload.Data, List<Workload>> group : byData.entrySet()) {
        for (CatalogKind catalog : catalogs) {
          try (Lake lake = new Lake(catalog);
              Lake peerLake = new Lake(catalog)) {
            Arena arena = new Arena(lake, peerLake, peer);
            arena.load(group.getKey());
            measure(arena, group.getValue(), report);
          }
        }
      }
      for (WriteWorkload workload : writeWorkloads().stream().filter(this::isWanted).toList()) {
        for (CatalogKind catalog : catalogs.stream().filter(workload::runsOn).toList()) {
          for (Style style : workload.styles()) {
            new WriteArena(catalog, peer).measure(workload, style, duration(), report);
          }
        }
      }
      if (names == null || names.contains(MaintenanceRun.NAME)) {
        spec.commandLine().getOut().println();
        MaintenanceRun.report(tiny ? List.of(10) : sizes, catalogs, peer, report.table());
      }
    } finally {
      Folders.delete(scratch);
    }
    return 0;
  }

  private void measure(Arena arena, List<Workload> workloads, Report report)
      throws IOException, SQLException {
    for (Workload workload : workloads) {
      for (Style style : workload.styles()) {
        arena.measure(workload, style, duration(), report);
      }
    }
  }

  private Duration duration() {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  private boolean isWanted(Job workload) {
    return names == null || names.contains(workload.name());
  }

  private void checkNames(List<String> known) {
    if (names != null && !known.containsAll(names)) {
      throw new ParameterException(
          spec.commandLine(), "The workloads are " + String.join(", ", known));
    }
  }
}
