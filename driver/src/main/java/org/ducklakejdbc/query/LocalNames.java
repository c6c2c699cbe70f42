package org.ducklakejdbc.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ducklakejdbc.store.Scheme;

/** Names the local copy of a remote file so that the engine draws the same conclusions from it. */
final class LocalNames {
  private static final int LONGEST_NAME = 100;
  private static final Pattern UNSAFE_IN_VALUE = Pattern.compile("[^\\w%+.-]|\\.$");

  private LocalNames() {}

  /** A web address may end in a query. */
  static String withoutQuery(String path) {
    return Scheme.of(path).equals(Optional.of(Scheme.HTTP))
        ? path.replaceFirst("(?s)[?#].*", "")
        : path;
  }

  /** The end of the last name, which tells the format and the compression. */
  static String name(String path) {
    String bare = withoutQuery(path);
    String name = bare.substring(bare.lastIndexOf('/') + 1).replaceAll("[^\\w.-]|\\.$", "_");
    return "_" + name.substring(Math.max(0, name.length() - LONGEST_NAME));
  }

  /** The folders of the form key=value, which become columns, and then the name. */
  static String withPartitions(String path) {
    List<String> parts = List.of(withoutQuery(path).split("/", -1));
    StringBuilder local = new StringBuilder();
    for (String folder : parts.subList(0, parts.size() - 1)) {
      String[] sides = folder.split("=", -1);
      if (sides.length == 2 && !sides[0].isEmpty() && !folder.contains("?")) {
        // The engine decodes the value, but not the key.
        local.append(sides[0].replaceAll("[\\\\*\\[:\\x00]", "_")).append('=');
        local.append(UNSAFE_IN_VALUE.matcher(sides[1]).replaceAll(found -> escape(found.group())));
        local.append('/');
      }
    }
    return local + name(path);
  }

  private static String escape(String letter) {
    return HexFormat.of().withPrefix("%").formatHex(letter.getBytes(UTF_8));
  }
}
