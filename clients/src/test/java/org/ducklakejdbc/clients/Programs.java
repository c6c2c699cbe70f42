package org.ducklakejdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs clients as child processes. */
final class Programs {
  private Programs() {}

  /** A JVM that has the self-contained jar and these others. */
  static ProcessBuilder java(String classPath, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Tree.DRIVER_JAR + File.pathSeparator + classPath);
    builder.command().addAll(List.of(arguments));
    return builder;
  }

  static String exampleJars(String name) {
    return Tree.ROOT.resolve("examples/" + name + "/target/jars") + File.separator + "*";
  }

  /** The lines that the program prints. It must succeed. */
  static List<String> run(ProcessBuilder program, Path folder)
      throws IOException, InterruptedException {
    Path output = folder.resolve("output.txt");
    Path errors = folder.resolve("errors.txt");
    Process process =
        program
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      process.getOutputStream().close();
      boolean succeeded = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
      assertThat(succeeded)
          .as("%s%n%s", Files.readString(output), Files.readString(errors))
          .isTrue();
      return Files.readAllLines(output);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
