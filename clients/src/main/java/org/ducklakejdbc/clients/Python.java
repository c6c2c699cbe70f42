package org.ducklakejdbc.clients;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.List;

/** The interpreter that {@code TCK_PYTHON} names, or else {@code python3}. */
public final class Python {
  private Python() {}

  public static ProcessBuilder command(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(requireNonNullElse(System.getenv("TCK_PYTHON"), "python3"));
    builder.command().addAll(List.of(arguments));
    // JPype starts the JVM that it finds there.
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  /** Whether it exists and has these modules. */
  public static boolean has(String... modules) {
    ProcessBuilder probe =
        command(
            "-c",
            "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))");
    probe.command().addAll(List.of(modules));
    try {
      return probe.start().onExit().join().exitValue() == 0;
    } catch (IOException noInterpreter) {
      return false;
    }
  }
}
