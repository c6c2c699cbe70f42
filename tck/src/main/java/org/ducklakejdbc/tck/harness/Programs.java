package org.ducklakejdbc.tck.harness;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** Finds and runs the programs of servers. */
final class Programs {
  static final String HOST = "127.0.0.1";

  private Programs() {}

  static boolean runInDocker() {
    return !"installed".equals(System.getenv("TCK_SERVERS"))
        && DockerClientFactory.instance().isDockerAvailable();
  }

  /** Looks on the search path, and then in other folders. */
  static Optional<Path> find(String name, List<Path> otherFolders) {
    String searchPath = requireNonNullElse(System.getenv("PATH"), "");
    return Stream.concat(
            Arrays.stream(searchPath.split(File.pathSeparator)).map(Path::of),
            otherFolders.stream())
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  static Process start(List<String> command, Path folder, Path log) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  static void run(List<String> command, Path folder, Path log) throws IOException {
    if (start(command, folder, log).onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + Files.readString(log));
    }
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Kills a server, and removes its folder. */
  static void stop(Process process, Path folder) {
    process.destroyForcibly().onExit().join();
    try {
      Folders.delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
