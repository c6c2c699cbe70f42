package org.ducklakejdbc.metadata;

import java.util.List;

/** What a table holds at one snapshot. Files are in order of their ids. */
public record TableContents(List<DataFile> files, List<InlinedRows> inlined) {
  public static final TableContents EMPTY = new TableContents(List.of(), List.of());

  public long inlinedRowCount() {
    return inlined.stream().mapToLong(rows -> rows.rows().size()).sum();
  }
}
