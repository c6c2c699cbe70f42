package org.ducklakejdbc.tck.jdbc;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a process on Linux holds. Its heap must be touched in advance, or that would count as
 * native.
 */
record Footprint(long threads, long handles, long heapKilobytes, long nativeKilobytes) {
  static Footprint now() throws IOException {
    System.gc();
    var heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
      return new Footprint(
          status("Threads"),
          handles.count(),
          heap.getUsed() / 1024,
          status("RssAnon") - heap.getCommitted() / 1024);
    }
  }

  private static long status(String field) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(field + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }

  /** Reads what {@code toString} gives. */
  static Footprint parse(String text) {
    long[] numbers =
        Pattern.compile("-?\\d+")
            .matcher(text)
            .results()
            .mapToLong(number -> Long.parseLong(number.group()))
            .toArray();
    return new Footprint(numbers[0], numbers[1], numbers[2], numbers[3]);
  }
}
