package org.ducklakejdbc.tck.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.MinioServer;
import org.ducklakejdbc.tck.harness.StoreProxy;
import org.ducklakejdbc.tck.storage.Bucket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a lake on MinIO, behind a proxy. */
abstract class OnMinio {
  Bucket bucket;
  MinioServer minio;
  StoreProxy proxy;

  /** A bucket for the user's own files. */
  String files;

  @BeforeEach
  void start() throws IOException, SQLException {
    bucket = Bucket.create();
    minio = bucket.minio();
    proxy = bucket.proxy();
    files = minio.newBucket();
  }

  @AfterEach
  void stop() throws IOException, SQLException {
    if (bucket != null) {
      bucket.close();
    }
  }

  Path folder() {
    return bucket.lake().folder();
  }

  /** Connects with these options alone, to what follows the driver's prefix. */
  Connection open(String address, String... options) throws SQLException {
    Properties properties = new Properties();
    properties.put("cache_directory", bucket.cache().toString());
    properties.put("temp_directory", folder().resolve("temporary").toString());
    for (String option : options) {
      properties.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return bucket.lake().own(DriverManager.getConnection(Lake.URL_PREFIX + address, properties));
  }

  /** The options for MinIO through the proxy, and more. */
  String[] login(String... more) {
    return Stream.concat(minio.options(proxy.endpoint()).stream(), Stream.of(more))
        .toArray(String[]::new);
  }

  String endpoint() {
    return "s3_endpoint=" + proxy.endpoint();
  }

  void write(String path, String text) {
    minio.write(path, text.getBytes(UTF_8));
  }

  /** The copies that the connections from {@link #open} hold now. */
  List<Path> temporaryFiles() throws IOException {
    return Folders.contents(folder().resolve("temporary")).stream()
        .filter(file -> Files.isRegularFile(file) && !file.endsWith("lock"))
        .toList();
  }

  long requests(String method, String text) {
    return proxy.requests().stream().filter(request -> request.is(method, text)).count();
  }

  /** A failure with its causes and stack, as a log has it. */
  static String printed(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!condition.call()) {
      assertThat(Instant.now()).isBefore(deadline);
      Thread.sleep(20);
    }
  }
}
