package org.ducklakejdbc.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What a {@link StoreProxy} does with a request instead of passing it on. */
public interface Fault {
  Fault SLOW_DOWN = error(503, "SlowDown");
  Fault INTERNAL_ERROR = error(500, "InternalError");
  Fault EXPIRED_TOKEN = error(400, "ExpiredToken");
  Fault DENIED = error(403, "AccessDenied");

  /** Closes the connection before the server sees the request. */
  Fault CUT = exchange -> exchange.cut();

  /** Lets the server do the work, and closes the connection without an answer. */
  Fault LOST_ANSWER =
      exchange -> {
        exchange.ask(exchange.request());
        exchange.cut();
      };

  /** Closes the connection in the middle of the answer's body. */
  Fault CUT_BODY =
      exchange -> {
        exchange.sendHalf(exchange.ask(exchange.request()));
        exchange.cut();
      };

  /** Sends half of the body as if that were all. */
  Fault SHORT_BODY =
      changingAnswer(answer -> answer.with(Arrays.copyOf(answer.body(), answer.body().length / 2)));

  /** Says nothing until the client hangs up. */
  Fault HANG = exchange -> exchange.hang();

  /** The same, in the middle of the answer's body. */
  Fault HANG_IN_BODY =
      exchange -> {
        exchange.sendHalf(exchange.ask(exchange.request()));
        exchange.hang();
      };

  /** Sends the whole file. Not for signed requests. */
  Fault IGNORE_RANGE =
      exchange -> exchange.send(exchange.ask(exchange.request().with("Range", "")));

  void apply(Exchange exchange) throws IOException;

  /** One request, and what can be done about it. */
  interface Exchange {
    HttpMessage request();

    /** Gets the real answer. */
    HttpMessage ask(HttpMessage request) throws IOException;

    void send(HttpMessage answer) throws IOException;

    void sendHalf(HttpMessage answer) throws IOException;

    void cut() throws IOException;

    void hang() throws IOException;
  }

  static Fault error(int status, String code) {
    return exchange -> exchange.send(HttpMessage.error(status, code));
  }

  static Fault redirect(UnaryOperator<String> addressOfPath) {
    return exchange ->
        exchange.send(
            HttpMessage.answer(302, new byte[0])
                .with("Location", addressOfPath.apply(exchange.request().path())));
  }

  static Fault changingAnswer(UnaryOperator<HttpMessage> change) {
    return exchange -> exchange.send(change.apply(exchange.ask(exchange.request())));
  }

  /**
   * For requests to delete: keeps the keys that the test accepts, with this error for each. A batch
   * that holds one is not passed on, and its answer names no other key.
   */
  static Fault keeping(Predicate<String> keys, int status, String code) {
    return exchange -> {
      HttpMessage request = exchange.request();
      String errors =
          Pattern.compile("<Key>([^<]*)</Key>")
              .matcher(request.is("POST", "?delete") ? new String(request.body(), UTF_8) : "")
              .results()
              .filter(key -> keys.test(key.group(1)))
              .map(key -> "<Error>" + key.group() + "<Code>" + code + "</Code></Error>")
              .collect(joining());
      if (!errors.isEmpty()) {
        exchange.send(
            HttpMessage.answer(
                200, ("<DeleteResult>" + errors + "</DeleteResult>").getBytes(UTF_8)));
      } else if (request.method().equals("DELETE") && keys.test(request.path())) {
        exchange.send(HttpMessage.error(status, code));
      } else {
        exchange.send(exchange.ask(request));
      }
    };
  }
}
