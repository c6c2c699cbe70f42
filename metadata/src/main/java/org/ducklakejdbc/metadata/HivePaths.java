package org.ducklakejdbc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} folders in a file's path. */
public final class HivePaths {
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private static final int LONGEST_FOLDER = 255;
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private HivePaths() {}

  /** The folders, each with its slash, for a file with these partition values. */
  public static String folders(
      Table table, Partitioning partitioning, List<@Nullable String> values) {
    StringBuilder path = new StringBuilder();
    Set<String> used = new HashSet<>();
    for (int i = 0; i < values.size(); i++) {
      Partitioning.Key key = partitioning.keys().get(i);
      String column = Column.withId(table.columns(), key.columnId()).orElseThrow().name();
      String first =
          key.transform() == Transform.IDENTITY ? column : Names.fold(key.transform().name());
      String name = first;
      for (int repeat = 1; !used.add(Names.fold(name)); repeat++) {
        name = first + "_" + column + (repeat == 1 ? "" : "_" + repeat);
      }
      String value = values.get(i);
      String folder = encode(name) + "=" + (value == null ? NULL_VALUE : encode(value));
      // The catalog has the values, so a file can do without a folder that no disk would take.
      path.append(folder.length() <= LONGEST_FOLDER ? folder + "/" : "");
    }
    return path.toString();
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  /** The value that the folder of a key gives to a column, as text; null for NULL. */
  public static @Nullable String value(String path, String key, TypeKind kind) {
    String[] segments = path.split("[/\\\\]", -1);
    // From the file upwards, because the lake itself may be below a folder that looks like a key.
    for (int i = segments.length - 2; i >= 0; i--) {
      int equals = segments[i].indexOf('=');
      if (equals > 0
          && (segments[i].substring(0, equals).equals(key)
              || decode(segments[i].substring(0, equals)).equals(key))) {
        String value = segments[i].substring(equals + 1);
        boolean isNull =
            value.equals(NULL_VALUE)
                || value.equalsIgnoreCase("NULL")
                || (value.isEmpty() && kind != TypeKind.VARCHAR);
        return isNull ? null : decode(value);
      }
    }
    throw LakeException.Kind.CORRUPT.error(
        "The path of " + path + " lacks the folder " + key + "=, which holds a column's value");
  }

  /** Unlike in a URL, a plus sign and a stray percent sign are themselves. */
  private static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
  }
}
