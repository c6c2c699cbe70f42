package org.ducklakejdbc.tck.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where a lake's data files are, and others beside them. Paths are complete, as SQL takes them. */
public sealed interface Storage {
  /** The path of a folder or a bucket, ending in a slash. */
  String root();

  /** The files below a folder, sorted. */
  List<String> list(String folder) throws IOException;

  byte[] read(String path) throws IOException;

  void write(String path, byte[] bytes) throws IOException;

  void delete(String path) throws IOException;

  /** Makes the folder for a file that SQL is to write. */
  default void prepare(String path) throws IOException {}

  /** A folder of this machine. */
  record Local(Path folder) implements Storage {
    @Override
    public String root() {
      return folder + "/";
    }

    @Override
    public List<String> list(String below) throws IOException {
      return Folders.contents(Path.of(below)).stream()
          .filter(Files::isRegularFile)
          .map(Path::toString)
          .toList();
    }

    @Override
    public byte[] read(String path) throws IOException {
      return Files.readAllBytes(Path.of(path));
    }

    @Override
    public void write(String path, byte[] bytes) throws IOException {
      prepare(path);
      Files.write(Path.of(path), bytes);
    }

    @Override
    public void delete(String path) throws IOException {
      Files.delete(Path.of(path));
    }

    @Override
    public void prepare(String path) throws IOException {
      Files.createDirectories(Path.of(path).getParent());
    }
  }

  /** A bucket of its own on the shared MinIO server. */
  record Bucket(MinioServer server, String root) implements Storage {
    static Bucket create() throws IOException {
      MinioServer server =
          MinioServer.shared().orElseThrow(() -> new IOException("Found no minio"));
      return new Bucket(server, server.newBucket());
    }

    @Override
    public List<String> list(String folder) {
      return server.list(folder);
    }

    @Override
    public byte[] read(String path) {
      return server.read(path);
    }

    @Override
    public void write(String path, byte[] bytes) {
      server.write(path, bytes);
    }

    @Override
    public void delete(String path) {
      server.delete(path);
    }
  }
}
