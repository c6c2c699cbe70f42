package org.ducklakejdbc.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.storage.LocalFiles;

/** A folder that only this user can enter, removed with all it holds on close. */
record TemporaryFolder(Path path) implements AutoCloseable {
  static TemporaryFolder createIn(Path parent) {
    try {
      Path folder = parent.toAbsolutePath();
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return new TemporaryFolder(Files.createTempDirectory(folder, "ducklake-"));
    } catch (IOException e) {
      throw Kind.IO.error("Cannot create a temporary folder in " + parent + ": " + e, e);
    }
  }

  @Override
  public void close() {
    LocalFiles.discardTree(path);
  }
}
