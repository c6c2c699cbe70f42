package org.ducklakejdbc.tck.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers requests with a folder's files, as a plain web server does. */
record WebFolder(Path folder) {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d*)");

  HttpMessage answer(HttpMessage request) throws IOException {
    Path file = folder.resolve(request.path().substring(1)).normalize();
    if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
      return HttpMessage.answer(404, new byte[0]);
    }
    byte[] bytes = Files.readAllBytes(file);
    return part(bytes, RANGE.matcher(request.header("Range")))
        .with("ETag", "\"" + UUID.nameUUIDFromBytes(bytes) + "\"");
  }

  private static HttpMessage part(byte[] bytes, Matcher range) {
    if (!range.matches()) {
      return HttpMessage.answer(200, bytes);
    }
    int from = Integer.parseInt(range.group(1));
    int to =
        range.group(2).isEmpty()
            ? bytes.length
            : Math.min(bytes.length, Integer.parseInt(range.group(2)) + 1);
    return from >= bytes.length
        ? HttpMessage.answer(416, new byte[0])
        : HttpMessage.answer(206, Arrays.copyOfRange(bytes, from, to))
            .with("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + bytes.length);
  }
}
