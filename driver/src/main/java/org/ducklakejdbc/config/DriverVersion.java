package org.ducklakejdbc.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The driver's name, and the version that the build gave it. */
public final class DriverVersion {
  public static final String NAME = "DuckLake JDBC";
  public static final String TEXT = read();
  public static final int MAJOR = part(0);
  public static final int MINOR = part(1);

  private DriverVersion() {}

  private static String read() {
    try (InputStream text =
        requireNonNull(DriverVersion.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int part(int index) {
    return Integer.parseInt(TEXT.split("\\D", -1)[index]);
  }
}
