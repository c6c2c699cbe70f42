package org.ducklakejdbc.query;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/**
 * One of the engine's table functions that read files.
 *
 * @param pathColumn the column in which it shows a file's path; empty if there is none
 * @param ending that of the files which it reads in a folder
 */
record FileFunction(Reads reads, String pathColumn, String ending) {
  /** What it makes of its files. */
  enum Reads {
    /** With the option {@code filename}, and virtual columns. */
    ROWS,
    FOOTERS,
    /** Takes a pattern that matches nothing. */
    CONTENTS,
    /** Takes no list. */
    ONE_FILE,
    NAMES
  }

  private static final Pattern TABLE =
      Pattern.compile("(?is).*\\.(?:(parquet)|([ct]sv|jsonl?|ndjson)(?:\\.gz|\\.zst)?)");

  static @Nullable FileFunction named(String name) {
    return switch (Names.fold(name)) {
      case "read_parquet", "parquet_scan" -> new FileFunction(Reads.ROWS, "", ".parquet");
      case "read_csv", "read_csv_auto" -> new FileFunction(Reads.ROWS, "", ".csv");
      case "read_json",
          "read_json_auto",
          "read_json_objects",
          "read_json_objects_auto",
          "read_ndjson",
          "read_ndjson_auto",
          "read_ndjson_objects" ->
          new FileFunction(Reads.ROWS, "", ".json");
      case "parquet_metadata", "parquet_schema", "parquet_file_metadata", "parquet_kv_metadata" ->
          new FileFunction(Reads.FOOTERS, "file_name", ".parquet");
      case "read_text", "read_blob" -> new FileFunction(Reads.CONTENTS, "filename", "");
      case "parquet_bloom_probe" -> new FileFunction(Reads.ONE_FILE, "file_name", "");
      case "sniff_csv" -> new FileFunction(Reads.ONE_FILE, "Prompt", "");
      case "glob" -> new FileFunction(Reads.NAMES, "file", "");
      default -> null;
    };
  }

  /** The function that reads a file which stands as a table, by the ending of its name. */
  static Optional<String> forTable(String path) {
    Matcher ending = TABLE.matcher(LocalNames.withoutQuery(path));
    if (!ending.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        ending.group(1) != null
            ? "read_parquet"
            : Names.fold(ending.group(2)).endsWith("sv") ? "read_csv_auto" : "read_json_auto");
  }

  boolean needsWholeFiles(boolean readsRows) {
    return reads != Reads.FOOTERS && (readsRows || !ending.equals(".parquet"));
  }
}
