package org.ducklakejdbc.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.time.Duration;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;

/** A pool of HTTP connections whose requests end as soon as their thread is interrupted. */
final class InterruptibleClient implements SdkHttpClient {
  private static final int CONNECTIONS = 2 * Transfers.PARALLEL;

  private final SdkHttpClient pool =
      Apache5HttpClient.builder()
          .maxConnections(CONNECTIONS)
          .connectionTimeout(Duration.ofSeconds(10))
          .socketTimeout(Duration.ofSeconds(30))
          .connectionAcquisitionTimeout(Duration.ofMinutes(10))
          // S3 drops a connection that has been idle for about 20 seconds.
          .connectionMaxIdleTime(Duration.ofSeconds(15))
          .build();

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new Exchange(pool.prepareRequest(request));
  }

  @Override
  public String clientName() {
    return pool.clientName();
  }

  @Override
  public void close() {
    pool.close();
  }

  private interface Blocking<T> {
    T call() throws IOException;
  }

  /** A socket ignores interrupts, but the JVM closes a channel for one. So this poses as one. */
  private static final class Exchange extends AbstractInterruptibleChannel
      implements ExecutableHttpRequest {
    private final ExecutableHttpRequest request;

    Exchange(ExecutableHttpRequest request) {
      this.request = request;
    }

    @Override
    public HttpExecuteResponse call() throws IOException {
      HttpExecuteResponse answer = interruptibly(request::call);
      long length = Answer.length(answer.httpResponse());
      return HttpExecuteResponse.builder()
          .response(answer.httpResponse())
          .responseBody(
              answer
                  .responseBody()
                  .map(body -> AbortableInputStream.create(new Body(body, length), request))
                  .orElse(null))
          .build();
    }

    private final class Body extends InputStream {
      private final InputStream source;

      /** Negative if unknown. */
      private long left;

      Body(InputStream source, long length) {
        this.source = source;
        this.left = length;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = interruptibly(() -> source.read(bytes, offset, length));
        left = count < 0 ? 0 : left - count;
        return count;
      }

      /** Keeps the connection if all has been read. Closing alone would wait for the rest. */
      @Override
      public void close() {
        if (left != 0) {
          request.abort();
        }
        try {
          source.close();
        } catch (IOException expected) {
          // The connection is dropped instead of kept.
        }
      }
    }

    private <T> T interruptibly(Blocking<T> work) throws IOException {
      begin();
      try {
        return work.call();
      } finally {
        end(true);
      }
    }

    @Override
    public void abort() {
      request.abort();
    }

    @Override
    protected void implCloseChannel() {
      request.abort();
    }
  }
}
