package org.ducklakejdbc.sql;

import java.util.Locale;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Errors for what the DuckLake format cannot hold, each naming what to use instead. */
final class Refusals {
  private Refusals() {}

  /** The refusal for a keyword that starts a constraint, a column option or a kind of object. */
  static LakeException of(String keyword) {
    return Kind.UNSUPPORTED.error(
        switch (keyword) {
          case "primary", "unique", "conflict" ->
              "DuckLake has no PRIMARY KEY or UNIQUE constraints, and so no ON CONFLICT. Use MERGE INTO to keep a key unique";
          case "foreign", "references" ->
              "DuckLake has no FOREIGN KEY constraints. Check references with a query, such as an ANTI JOIN";
          case "check" ->
              "DuckLake has no CHECK constraints. NOT NULL is its only constraint; check other rules before writing";
          case "generated", "as" ->
              "DuckLake has no generated or identity columns. Use a view for computed values, and DEFAULT uuid() for keys";
          case "collate" -> "DuckLake columns have no collation. Use COLLATE in queries";
          case "using" ->
              "DuckLake columns have no compression of their own. Use the option parquet_compression";
          case "index" ->
              "DuckLake has no indexes. Files are skipped by their statistics; use SET SORTED BY or SET PARTITIONED BY to help that";
          case "sequence" ->
              "DuckLake has no sequences. Use DEFAULT uuid() for keys, or the rowid column";
          case "type" ->
              "DuckLake has no enums or other user-defined types. Use VARCHAR, or the underlying type";
          case "trigger" -> "DuckLake has no triggers. Use the change feed to react to changes";
          case "convert" ->
              "DuckLake can only widen a type, so it has no USING. Add a column, fill it with UPDATE, and drop the old one";
          case "transform" ->
              "A partition key is a column, or one of year, month, day, hour, epoch_year, epoch_month, epoch_day, epoch_hour and bucket of a column";
          default -> keyword.toUpperCase(Locale.ROOT) + " is not supported on a lake";
        });
  }
}
