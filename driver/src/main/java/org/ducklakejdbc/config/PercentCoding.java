package org.ducklakejdbc.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Percent-encoding for URLs that people type: "+" and a "%" that starts no escape are literal. */
final class PercentCoding {
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  private PercentCoding() {}

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(decodeRun(run.group())));
  }

  private static String decodeRun(String escapes) {
    byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes);
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notAnEscape) {
      return escapes;
    }
  }
}
