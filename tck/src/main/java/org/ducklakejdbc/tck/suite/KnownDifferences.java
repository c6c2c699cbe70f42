package org.ducklakejdbc.tck.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The list in {@code differences.txt}: why a file fails, and whether that is a limit or conflict
 * which the driver deliberately does not have. Listed files are played like any other.
 */
final class KnownDifferences {
  private final Map<String, Verdict> verdicts = new HashMap<>();

  KnownDifferences() throws IOException {
    try (InputStream list =
        requireNonNull(KnownDifferences.class.getResourceAsStream("differences.txt"))) {
      List<String> heading = List.of();
      for (String line : new String(list.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith(" ")) {
          String file = line.strip();
          verdicts.put(
              file, new Verdict(file, Verdict.Outcome.valueOf(heading.get(0)), heading.get(1)));
        } else if (!line.isEmpty()) {
          heading = List.of(line.split(": ", 2));
        }
      }
    }
  }

  Optional<Verdict> of(String file) {
    return Optional.ofNullable(verdicts.get(file));
  }
}
