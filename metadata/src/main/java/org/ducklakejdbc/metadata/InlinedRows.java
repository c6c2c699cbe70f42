package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the catalog holds itself, all in one layout.
 *
 * @param source the catalog table that they are in; empty until they are committed
 * @param columns the table's columns when they were written
 */
public record InlinedRows(String source, List<Column> columns, List<Row> rows) {
  public boolean isCommitted() {
    return !source.isEmpty();
  }

  public InlinedRows without(Set<Long> rowIds) {
    return rowIds.isEmpty() ? this : keeping(row -> !rowIds.contains(row.rowId));
  }

  public InlinedRows keeping(Predicate<Row> wanted) {
    return new InlinedRows(source, columns, rows.stream().filter(wanted).toList());
  }

  /**
   * One row. Each value is text that DuckDB casts to its column's type; a variant is its Parquet
   * bytes, as the text of a blob.
   */
  public record Row(long rowId, long snapshotId, List<@Nullable String> values) {
    /**
     * Rows get their lasting ids at commit. Until then they count from here, clear of all others.
     */
    public static final long FIRST_PROVISIONAL_ID = 1_000_000_000_000_000_000L;

    /** False for a new row; true for a committed one, or a later form of it. */
    public boolean hasLastingId() {
      return rowId < FIRST_PROVISIONAL_ID;
    }
  }
}
