package org.ducklakejdbc.store;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.utils.IoUtils;

/** A server's answer to a request for a file or a range of it. */
final class Answer implements AutoCloseable {
  private static final Pattern RANGE =
      Pattern.compile("bytes (\\d{1,18})-\\d+/(?:(\\d{1,18})|\\*)");
  private static final int PARTIAL = 206;

  private final SdkHttpResponse head;
  private final @Nullable InputStream body;
  private final String server;

  Answer(SdkHttpResponse head, @Nullable InputStream body, String server) {
    this.head = head;
    this.body = body;
    this.server = server;
  }

  int status() {
    return head.statusCode();
  }

  Optional<String> header(String name) {
    return head.firstMatchingHeader(name);
  }

  /** Where in the file the body starts. A server may ignore the range that it was asked for. */
  long start() {
    return status() == PARTIAL ? Long.parseLong(range().group(1)) : 0;
  }

  /** The size of the whole file, or -1 if the server does not say. */
  long size() {
    return status() == PARTIAL
        ? Long.parseLong(requireNonNullElse(range().group(2), "-1"))
        : length(head);
  }

  /** That of the body, or -1. */
  static long length(SdkHttpResponse head) {
    return head.firstMatchingHeader("Content-Length")
        .filter(text -> text.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .orElse(-1L);
  }

  private Matcher range() {
    Matcher range = RANGE.matcher(header("Content-Range").orElse(""));
    if (!range.matches()) {
      throw Failure.lasting(Kind.IO, server + " sent a part of it without saying which");
    }
    return range;
  }

  /** Empty if the server gives nothing by which to tell versions apart. */
  String version() {
    return header("ETag").map(Answer::version).or(() -> header("Last-Modified")).orElse("");
  }

  /** Listings and headers do not always quote a tag alike. */
  static String version(String entityTag) {
    return entityTag.replaceFirst("^W/", "").replace("\"", "");
  }

  Store.Entry entry(String path, long size) {
    Instant modified;
    try {
      modified =
          DateTimeFormatter.RFC_1123_DATE_TIME.parse(
              header("Last-Modified").orElse(""), Instant::from);
    } catch (DateTimeParseException unknown) {
      modified = Instant.EPOCH;
    }
    return new Store.Entry(path, size, modified, version());
  }

  /** Fills the start of the buffer, and returns how much of it; -1 at the end. */
  int read(byte[] buffer, long most) {
    try {
      return body == null ? -1 : body.read(buffer, 0, (int) Math.min(most, buffer.length));
    } catch (IOException | UncheckedIOException failure) {
      throw Failure.ofNetwork(server, failure);
    }
  }

  @Override
  public void close() {
    IoUtils.closeQuietlyV2(body, null);
  }
}
