package org.ducklakejdbc.tck.harness;

import static java.util.Comparator.reverseOrder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Whole folder trees. */
public final class Folders {
  private Folders() {}

  /** Every file and folder below {@code folder}, sorted; nothing if it does not exist. */
  public static List<Path> contents(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).sorted().toList();
    }
  }

  public static void delete(Path folder) throws IOException {
    for (Path path : contents(folder).stream().sorted(reverseOrder()).toList()) {
      Files.delete(path);
    }
    Files.delete(folder);
  }
}
