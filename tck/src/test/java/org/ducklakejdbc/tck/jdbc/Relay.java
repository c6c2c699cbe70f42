package org.ducklakejdbc.tck.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.ducklakejdbc.tck.harness.PostgresServer;

/** Stands between the driver and the tests' server, and can act as if that were down or hung. */
final class Relay implements AutoCloseable {
  enum State {
    UP,
    DOWN,
    HUNG
  }

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final PostgresServer server;
  private volatile State state = State.UP;

  Relay(PostgresServer server) throws IOException {
    this.server = server;
    threads.execute(this::accept);
  }

  /** The URL with this in the server's place. */
  String reroute(String url) {
    return url.replace(
        server.host() + ":" + server.port(),
        listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort());
  }

  /** Connections survive into a hang, and no other change. */
  void become(State next) throws IOException {
    state = next;
    while (next != State.HUNG && !sockets.isEmpty()) {
      sockets.remove().close();
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        if (state == State.DOWN) {
          client.close();
        } else {
          Socket upstream = new Socket(server.host(), server.port());
          sockets.addAll(List.of(client, upstream));
          threads.execute(() -> forward(client, upstream));
          threads.execute(() -> forward(upstream, client));
        }
      }
    } catch (IOException | RejectedExecutionException closed) {
      // The test is over.
    }
  }

  private void forward(Socket from, Socket to) {
    byte[] buffer = new byte[8192];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        if (state == State.UP) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    } catch (IOException closed) {
      // One side has left, and now the other knows.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    become(State.DOWN);
    threads.shutdownNow();
  }
}
