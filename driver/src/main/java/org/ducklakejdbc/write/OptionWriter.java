package org.ducklakejdbc.write;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.change.Change;
import org.ducklakejdbc.sql.query.Expression;
import org.jspecify.annotations.Nullable;

/** Checks the lake's stored options, and sets them in the form that the format has for each. */
public record OptionWriter(Writing writing) {
  private static final List<String> CODECS =
      List.of("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4", "lz4_raw");
  private static final Set<String> GLOBAL =
      Set.of("require_commit_message", "expire_older_than", "delete_older_than");

  private enum Form {
    FLAG,
    COUNT,
    POSITIVE,
    SIZE,
    SHARE,
    INTERVAL,
    CODEC,
    VERSION
  }

  private static final Map<String, Form> FORMS =
      Map.ofEntries(
          Map.entry("auto_compact", Form.FLAG),
          Map.entry("data_inlining_row_limit", Form.COUNT),
          Map.entry("delete_older_than", Form.INTERVAL),
          Map.entry("expire_older_than", Form.INTERVAL),
          Map.entry("hive_file_pattern", Form.FLAG),
          Map.entry("parquet_compression", Form.CODEC),
          Map.entry("parquet_compression_level", Form.COUNT),
          Map.entry("parquet_row_group_size", Form.POSITIVE),
          Map.entry("parquet_row_group_size_bytes", Form.SIZE),
          Map.entry("parquet_version", Form.VERSION),
          Map.entry("per_thread_output", Form.FLAG),
          Map.entry("require_commit_message", Form.FLAG),
          Map.entry("rewrite_delete_threshold", Form.SHARE),
          Map.entry("sort_on_insert", Form.FLAG),
          Map.entry("target_file_size", Form.SIZE),
          Map.entry("write_deletion_vectors", Form.FLAG));

  /** Without a value, the option is removed. */
  public void set(String name, @Nullable Expression value, @Nullable LakeObject scope) {
    String key = Names.fold(name);
    Form form = FORMS.get(key);
    if (form == null) {
      throw Kind.INVALID_ARGUMENT.error(
          "A lake has no option \"" + name + "\"." + Names.suggestion(name, FORMS.keySet()));
    } else if (scope != null && GLOBAL.contains(key)) {
      throw Kind.INVALID_ARGUMENT.error(
          "The option " + key + " can only be set for the whole lake");
    }
    writing
        .transaction()
        .add(new Change.SetOption(key, value == null ? null : stored(key, form, value), scope));
  }

  private String stored(String key, Form form, Expression value) {
    String text =
        Names.fold(Objects.toString(writing.runner().evaluate(value, "VARCHAR"), "null").strip());
    String given = Quote.text(text);
    Object stored =
        switch (form) {
          case FLAG -> compute("TRY_CAST(" + given + " AS BOOLEAN)");
          case COUNT -> text.matches("\\d{1,18}") ? Long.valueOf(text) : null;
          case POSITIVE -> text.matches("0*[1-9]\\d{0,17}") ? Long.valueOf(text) : null;
          case SIZE ->
              compute(
                  "nullif(coalesce(TRY_CAST("
                      + given
                      + " AS UBIGINT), TRY(parse_formatted_bytes("
                      + given
                      + "))), 0)");
          case SHARE ->
              compute(
                  "(SELECT printf('%f', share) FROM (SELECT TRY_CAST("
                      + given
                      + " AS DOUBLE) AS share) WHERE share BETWEEN 0 AND 1)");
          case INTERVAL ->
              text.isEmpty() || compute("TRY_CAST(" + given + " AS INTERVAL)") != null
                  ? text
                  : null;
          case CODEC -> CODECS.contains(text) ? text : null;
          case VERSION -> text.matches("v?[12]") ? "V" + text.substring(text.length() - 1) : null;
        };
    if (stored == null) {
      throw Kind.INVALID_ARGUMENT.error(
          "The option "
              + key
              + " cannot be "
              + text
              + ". It takes "
              + switch (form) {
                case FLAG -> "true or false";
                case COUNT -> "a whole number from 0";
                case POSITIVE -> "a whole number from 1";
                case SIZE -> "a size, such as '5MB'";
                case SHARE -> "a number between 0 and 1";
                case INTERVAL -> "an interval, such as '2 days'";
                case CODEC -> "one of " + String.join(", ", CODECS);
                case VERSION -> "1 or 2";
              });
    }
    return stored.toString();
  }

  private @Nullable Object compute(String sql) {
    return writing.runner().evaluate(Expression.of(sql), "VARCHAR");
  }
}
