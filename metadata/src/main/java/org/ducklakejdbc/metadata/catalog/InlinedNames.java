package org.ducklakejdbc.metadata.catalog;

import org.ducklakejdbc.metadata.FormatVersion;

/** The names of the catalog tables for inlined changes, and of their three leading columns. */
record InlinedNames(String rowId, String begin, String end) {
  static InlinedNames of(FormatVersion version) {
    String prefix = version == FormatVersion.V1_0 ? "" : "_ducklake_";
    return new InlinedNames(prefix + "row_id", prefix + "begin_snapshot", prefix + "end_snapshot");
  }

  static String deleteTable(long tableId) {
    return "ducklake_inlined_delete_" + tableId;
  }
}
