package org.ducklakejdbc.tck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.ducklakejdbc.tck.cli.PackagedJar.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandLineIT {
  @TempDir private Path folder;
  private PackagedJar jar;

  @BeforeEach
  void locate() {
    jar = new PackagedJar(folder);
  }

  @Test
  void theManualsExamplesPrintWhatItShows() throws Exception {
    String examples =
        Files.readString(Path.of("../docs/command-line.md")).split("```(console)?\n", -1)[1];
    String[] sessions = examples.split("\\$ java -jar ducklake-jdbc-all.jar ", -1);
    assertThat(sessions).hasSizeGreaterThan(1);
    for (String session : List.of(sessions).subList(1, sessions.length)) {
      String[] commandAndOutput = session.split("\n", 2);
      String[] arguments =
          Pattern.compile("\"[^\"]*\"|\\S+")
              .matcher(commandAndOutput[0])
              .results()
              .map(word -> word.group().replace("\"", ""))
              .toArray(String[]::new);
      assertThat(jar.run(arguments)).isEqualTo(new Run(0, commandAndOutput[1], ""));
    }
  }

  @Test
  void aWindowsScriptRunsInOrderUpToItsFirstFailure() throws Exception {
    Files.writeString(
        folder.resolve("a.sql"), "\uFEFFSELECT '湖;' AS a;\r\n\r\nFROM missing;\r\nSELECT 3;\r\n");
    Run run =
        jar.run(
            "jdbc:ducklake:",
            "--format=CSV",
            "-c",
            "-- first\nSELECT 1 AS a",
            "-f",
            "a.sql",
            "-c",
            "SELECT 4");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).isEqualTo("a\n1\na\n湖;\n");
    assertThat(run.errors())
        .startsWith("Error in a.sql, line 3: ")
        .contains("missing")
        .doesNotContain("\tat ");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void standardInputRunsAsItArrivesAndCtrlCCancels() throws Exception {
    Process process = jar.start("jdbc:ducklake:", "--format", "json");
    try (Writer input = process.outputWriter(UTF_8);
        BufferedReader output = process.inputReader(UTF_8)) {
      input.write("SELECT 1 AS a; SELECT");
      input.flush();
      assertThat(output.readLine()).isEqualTo("[{\"a\":1}]");
      input.write(" * FROM range(1_000_000_000_000_000);");
      input.flush();
      assertThat(output.readLine()).isEqualTo("[{\"range\":0},");
      new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start().waitFor();
      output.transferTo(Writer.nullWriter());
      assertThat(process.waitFor()).isEqualTo(130);
      assertThat(jar.errors()).contains("cancelled");
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aClosedPipeEndsQuietly() throws Exception {
    Process process = jar.start("jdbc:ducklake:", "-c", "FROM range(1_000_000_000_000_000)");
    try (BufferedReader output = process.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("range");
    }
    assertThat(process.waitFor()).isEqualTo(141);
    assertThat(jar.errors()).isEmpty();
  }

  @Test
  void wrongArgumentsAreExplainedAndCreateNothing() throws Exception {
    assertThat(jar.run("a.ducklake", "-f", "missing.sql").errors()).contains("missing.sql");
    assertThat(jar.run("a.ducklake", "-p", "read_onyl=true").errors())
        .contains("Did you mean \"read_only\"?");
    Run unquoted = jar.run("a.ducklake", "password=hidden");
    assertThat(unquoted.status()).isEqualTo(2);
    assertThat(unquoted.errors()).contains("Too many arguments").doesNotContain("hidden");
    assertThat(folder.toFile().list()).containsExactly("errors.txt");
  }

  @Test
  void helpAndVersion() throws Exception {
    assertThat(jar.run("--help").output()).contains("--format");
    assertThat(jar.run("--version").output()).matches("DuckLake JDBC \\d.*\\R");
  }

  @Test
  void theReadmesDemoShowsATableNowAndAsItWas() throws Exception {
    Path examples = Files.createDirectory(folder.resolve("examples"));
    for (String name : List.of("demo.sql", "fruit.csv")) {
      Files.copy(Path.of("../examples", name), examples.resolve(name));
    }
    Run run = jar.run("jdbc:ducklake:demo.ducklake", "-f", "examples/demo.sql", "--format=csv");
    assertThat(run.status()).as(run.errors()).isZero();
    assertThat(run.output().lines())
        .contains(
            "now,apple,Poland,0.9", "now,kiwi,New Zealand,0.75", "as loaded,apple,Poland,0.45")
        .doesNotContain("as loaded,kiwi,New Zealand,0.75");
  }
}
