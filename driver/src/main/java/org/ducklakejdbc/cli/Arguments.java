package org.ducklakejdbc.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.config.LakeUrl;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line's arguments, which picocli fills in. */
@Command(
    name = "java -jar ducklake-jdbc-all.jar",
    customSynopsis = "java -jar ducklake-jdbc-all.jar URL [-c SQL | -f FILE]... [OPTION]...",
    description = "Runs SQL on a DuckLake. Without -c or -f, it reads standard input.%n",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    footer = {
      "%nExample:",
      "  java -jar ducklake-jdbc-all.jar jdbc:ducklake:sales.ducklake -c 'SHOW TABLES'"
    })
final class Arguments {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "URL",
      description = {
        "jdbc:ducklake:sales.ducklake",
        "jdbc:ducklake:sqlite:sales.sqlite",
        "jdbc:ducklake:postgresql://host:5432/database",
        "jdbc:ducklake:mysql://host:3306/database",
        "A missing lake is created. jdbc:ducklake: may be left out."
      })
  private @Nullable String url;

  @ArgGroup(multiplicity = "0..*")
  private List<Input> inputs = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 3,
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(
      names = {"-p", "--property"},
      paramLabel = "NAME=VALUE",
      order = 4,
      description = "A connection option, such as read_only=true. Repeatable.")
  private List<String> options = new ArrayList<>();

  /** One -c or -f; as a group, they keep their order. */
  private static final class Input {
    @Option(
        names = {"-c", "--command"},
        paramLabel = "SQL",
        order = 1,
        description = "Statements to run. Repeatable.")
    private @Nullable String sql;

    @Option(
        names = {"-f", "--file"},
        paramLabel = "FILE",
        order = 2,
        description = "A script to run; - is standard input. Repeatable.")
    private @Nullable String file;

    Source open() throws IOException {
      if (sql != null) {
        return Source.text(sql);
      }
      return requireNonNull(file).equals("-") ? Source.standardInput() : Source.file(file);
    }
  }

  Format format() {
    return format;
  }

  /** Options join the URL, where a misspelt one is an error and not just a warning. */
  String url() {
    Map<String, String> added = new LinkedHashMap<>();
    for (String option : options) {
      String[] sides = option.split("=", 2);
      if (sides.length < 2) {
        throw new ParameterException(requireNonNull(spec).commandLine(), "-p takes NAME=VALUE.");
      }
      added.put(sides[0], sides[1]);
    }
    String typed = requireNonNull(url).strip();
    if (typed.isEmpty()) {
      throw new ParameterException(requireNonNull(spec).commandLine(), "The URL is empty.");
    }
    return LakeUrl.withOptions(
        Names.fold(typed).startsWith("jdbc:") ? typed : "jdbc:ducklake:" + typed, added);
  }

  List<Source> openSources() throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Input input : inputs) {
      sources.add(input.open());
    }
    return sources.isEmpty() ? List.of(Source.standardInput()) : sources;
  }
}
