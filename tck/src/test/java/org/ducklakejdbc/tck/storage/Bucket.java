package org.ducklakejdbc.tck.storage;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.MinioServer;
import org.ducklakejdbc.tck.harness.StoreProxy;

/** A lake with its data in MinIO, reached through a proxy that counts. */
public record Bucket(Lake lake, MinioServer minio, StoreProxy proxy, String path)
    implements AutoCloseable {
  public static Bucket create() throws IOException, SQLException {
    assumeTrue(MinioServer.shared().isPresent(), "Needs MinIO");
    MinioServer minio = MinioServer.shared().orElseThrow();
    return new Bucket(
        new Lake(CatalogKind.SQLITE), minio, StoreProxy.before(minio), minio.newBucket() + "data/");
  }

  public Path cache() {
    return lake.folder().resolve("cache");
  }

  String[] options(String... more) {
    return Stream.of(
            minio.options(proxy.endpoint()),
            List.of("data_path=" + path, "cache_directory=" + cache(), "cache_size=0"),
            List.of(more))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }

  public Connection connect(String... more) throws SQLException {
    return lake.connect(options(more));
  }

  /** A connection that has neither copies nor memories, with nothing counted yet. */
  public Connection cold(String... more) throws IOException, SQLException {
    lake.disconnect();
    if (Files.exists(cache())) {
      Folders.delete(cache());
    }
    proxy.reset();
    return connect(more);
  }

  /** The files in the cache's folder. */
  List<Path> cached() throws IOException {
    return Folders.contents(cache()).stream().filter(Files::isRegularFile).toList();
  }

  long cachedBytes() throws IOException {
    return cached().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Override
  public void close() throws IOException, SQLException {
    try (proxy) {
      lake.close();
    }
  }
}
