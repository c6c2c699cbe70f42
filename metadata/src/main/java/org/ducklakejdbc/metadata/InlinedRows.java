package org.ducklakejdbc.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the catalog holds itself, all in one layout.
 *
 * @param source the catalog table that they are in
 * @param columns the table's columns when they were written
 */
public record InlinedRows(String source, List<Column> columns, List<Row> rows) {
  /**
   * One row. Each value is text that DuckDB casts to its column's type; a variant is its Parquet
   * bytes, as the text of a blob.
   */
  public record Row(long rowId, long snapshotId, List<@Nullable String> values) {}
}
