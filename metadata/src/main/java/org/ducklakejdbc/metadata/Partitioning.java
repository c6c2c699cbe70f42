package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a table's rows are divided among files. */
public record Partitioning(long id, List<Key> keys) {
  /** One partition key; {@code buckets} counts only for {@link Transform#BUCKET}. */
  public record Key(long columnId, Transform transform, int buckets) {
    private static final Pattern BUCKET = Pattern.compile("bucket\\((\\d{1,9})\\)");

    public static Key parse(long columnId, String transform) {
      Matcher bucket = BUCKET.matcher(transform);
      if (bucket.matches() && Integer.parseInt(bucket.group(1)) > 0) {
        return new Key(columnId, Transform.BUCKET, Integer.parseInt(bucket.group(1)));
      }
      Transform named = Transform.named(transform);
      return new Key(columnId, named == Transform.BUCKET ? Transform.UNKNOWN : named, 0);
    }

    /** The transform as a catalog stores it. */
    public String text() {
      return Names.fold(transform.name())
          + (transform == Transform.BUCKET ? "(" + buckets + ")" : "");
    }
  }
}
