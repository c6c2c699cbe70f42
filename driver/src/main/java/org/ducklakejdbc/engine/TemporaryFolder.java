package org.ducklakejdbc.engine;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** A folder that only this user can enter, removed with all it holds on close. */
record TemporaryFolder(Path path) implements AutoCloseable {
  static TemporaryFolder createIn(String parent) {
    try {
      Path folder = Path.of(parent).toAbsolutePath();
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return new TemporaryFolder(Files.createTempDirectory(folder, "ducklake-"));
    } catch (IOException | InvalidPathException e) {
      throw Kind.IO.error("Cannot create a temporary folder in " + parent + ": " + e, e);
    }
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException e) {
      // Someone else removed it first, or nothing more can be done about it.
    }
  }
}
