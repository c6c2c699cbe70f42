package org.ducklakejdbc.store;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.ducklakejdbc.config.DriverVersion;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** The files of web servers, which can only be read. */
final class HttpStore extends RemoteStore {
  private static final int REDIRECTS = 10;
  private static final Set<Integer> MOVED = Set.of(301, 302, 303, 307, 308);
  private static final int PAST_THE_END = 416;
  private static final Pattern NOT_IN_URL =
      Pattern.compile("[^\\w.~:/?@!$&'()*+,;=%-]|%(?!\\p{XDigit}{2})");

  private final SdkHttpClient client = new InterruptibleClient();
  private final boolean takesUrls;

  /** Paths are plain text, or else URLs as a browser takes them, with escapes and a query. */
  HttpStore(boolean takesUrls) {
    this.takesUrls = takesUrls;
  }

  @Override
  Answer open(String path, String range) {
    Answer answer = send(SdkHttpMethod.GET, path, range);
    if (answer.status() / 100 != 2) {
      answer.close();
      throw failure(answer.status());
    }
    return answer;
  }

  @Override
  public Optional<Entry> describe(String path) {
    Retries retries = new Retries("read " + shown(path));
    return retries.call(() -> head(path)).or(() -> retries.call(() -> describeByReading(path)));
  }

  private Optional<Entry> head(String path) {
    try (Answer head = send(SdkHttpMethod.HEAD, path, null)) {
      return head.status() == 200 && head.size() > 0
          ? Optional.of(head.entry(path, head.size()))
          : Optional.empty();
    }
  }

  /** Some servers refuse HEAD, as do URLs that are signed for GET. */
  private Optional<Entry> describeByReading(String path) {
    try (Answer answer = send(SdkHttpMethod.GET, path, "bytes=0-0")) {
      if (answer.status() == PAST_THE_END) {
        return Optional.of(answer.entry(path, 0));
      } else if (answer.status() / 100 != 2) {
        Failure failure = failure(answer.status());
        if (failure.kind() == Kind.MISSING_FILE) {
          return Optional.empty();
        }
        throw failure;
      }
      return Optional.of(answer.entry(path, answer.size() >= 0 ? answer.size() : measure(path)));
    }
  }

  private long measure(String path) {
    try (Answer whole = open(path, "bytes=0-")) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long size = 0;
      for (int count; (count = whole.read(buffer, buffer.length)) >= 0; ) {
        size += count;
      }
      return size;
    }
  }

  private Answer send(SdkHttpMethod method, String path, @Nullable String range) {
    URI address = address(path);
    for (int hop = 0; hop <= REDIRECTS; hop++) {
      Answer answer = exchange(method, address, range);
      Optional<String> next = answer.header("Location");
      if (!MOVED.contains(answer.status()) || next.isEmpty()) {
        return answer;
      }
      answer.close();
      URI target = address.resolve(parse(escape(next.get())));
      if (!"https".equalsIgnoreCase(target.getScheme())
          && !address.getScheme().equalsIgnoreCase(target.getScheme())) {
        throw Failure.lasting(Kind.IO, "the server redirects to an address that is not https://");
      }
      address = target;
    }
    throw Failure.lasting(Kind.IO, "the server redirects more than " + REDIRECTS + " times");
  }

  private Answer exchange(SdkHttpMethod method, URI address, @Nullable String range) {
    if (address.getHost() == null || address.getUserInfo() != null) {
      throw Failure.lasting(
          Kind.INVALID_ARGUMENT, "the address must have a host, and no user or password");
    }
    SdkHttpRequest.Builder request =
        SdkHttpRequest.builder()
            .method(method)
            .protocol(address.getScheme())
            .host(address.getHost())
            .port(address.getPort() < 0 ? null : address.getPort())
            // As parameters, the query would be escaped anew, and a signature of it would break.
            .encodedPath(
                address.getRawPath()
                    + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery()))
            .putHeader("Accept-Encoding", "identity")
            .putHeader("User-Agent", "ducklake-jdbc/" + DriverVersion.TEXT);
    if (range != null) {
      request.putHeader("Range", range);
    }
    try {
      HttpExecuteResponse answer =
          client
              .prepareRequest(HttpExecuteRequest.builder().request(request.build()).build())
              .call();
      return new Answer(
          answer.httpResponse(), answer.responseBody().orElse(null), address.getAuthority());
    } catch (IOException | IllegalStateException | IllegalArgumentException failure) {
      throw Failure.ofNetwork(address.getAuthority(), failure);
    }
  }

  private URI address(String path) {
    int slash = path.indexOf('/', path.indexOf("://") + 3);
    if (slash < 0) {
      return parse(path);
    }
    String rest = path.substring(slash);
    return parse(
        path.substring(0, slash)
            + (takesUrls ? escape(rest) : SdkHttpUtils.urlEncodeIgnoreSlashes(rest)));
  }

  private static String escape(String url) {
    return NOT_IN_URL
        .matcher(url.replaceFirst("(?s)#.*", ""))
        .replaceAll(found -> SdkHttpUtils.urlEncode(found.group()));
  }

  private static URI parse(String url) {
    try {
      return new URI(url);
    } catch (URISyntaxException malformed) {
      throw Failure.lasting(Kind.INVALID_ARGUMENT, "malformed address: " + malformed.getReason());
    }
  }

  private static Failure failure(int status) {
    String answer = "the server answered HTTP " + status;
    return switch (status) {
      case 401, 403 -> Failure.lasting(Kind.ACCESS_DENIED, "access is denied: " + answer);
      case 404, 410 -> Failure.missing();
      case PAST_THE_END -> tooShort();
      default ->
          Failure.isPassing(status) ? Failure.passing(answer) : Failure.lasting(Kind.IO, answer);
    };
  }

  /** A URL's query may hold a signature. */
  @Override
  public String shown(String path) {
    String bare = path.replaceFirst("://[^/]*@", "://");
    return takesUrls ? bare.replaceFirst("(?s)\\?.*", "") : bare;
  }

  @Override
  public List<Entry> list(String prefix) {
    throw Kind.UNSUPPORTED.error(
        "Cannot list " + shown(prefix) + ": a web server does not list its files");
  }

  @Override
  public void checkWritable(String path) {
    throw readOnly("write", path);
  }

  @Override
  public void put(Path file, String path) {
    checkWritable(path);
  }

  @Override
  public void delete(Collection<String> paths) {
    if (!paths.isEmpty()) {
      throw readOnly("delete", paths.iterator().next());
    }
  }

  private LakeException readOnly(String verb, String path) {
    return Kind.READ_ONLY.error(
        "Cannot " + verb + " " + shown(path) + ": files on a web server can only be read");
  }

  @Override
  public String identity() {
    return "http";
  }

  @Override
  void close() {
    client.close();
  }
}
