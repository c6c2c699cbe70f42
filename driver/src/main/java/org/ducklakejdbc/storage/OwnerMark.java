package org.ducklakejdbc.storage;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Schema;

/**
 * The entry in a data file's footer that tells which lake wrote it. A lake has no id, so the UUID
 * of its first schema stands for it.
 */
public final class OwnerMark {
  private static final String KEY = "ducklake_jdbc_lake";

  private OwnerMark() {}

  public static String of(Definitions lake) {
    return lake.all(Schema.class)
        .filter(schema -> schema.id() >= 0)
        .min(Comparator.comparing(Schema::id))
        .map(first -> first.uuid().toString())
        .orElse("");
  }

  public static String copyOption(Definitions lake) {
    return "KV_METADATA {" + KEY + ": " + Quote.text(of(lake)) + "}";
  }

  /** Nothing if another kind of client wrote the file. */
  public static Optional<String> read(Footer footer) {
    return Stream.ofNullable(footer.metadata().getKey_value_metadata())
        .flatMap(List::stream)
        .filter(entry -> entry.getKey().equals(KEY))
        .map(entry -> String.valueOf(entry.getValue()))
        .findAny();
  }
}
