package org.ducklakejdbc.metadata.catalog;

import java.util.stream.Stream;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.Names;

/** The names of the catalog tables for inlined changes, and of their three leading columns. */
record InlinedNames(String rowId, String begin, String end) {
  static InlinedNames of(FormatVersion version) {
    String prefix = version == FormatVersion.V1_0 ? "" : "_ducklake_";
    return new InlinedNames(prefix + "row_id", prefix + "begin_snapshot", prefix + "end_snapshot");
  }

  static String deleteTable(long tableId) {
    return "ducklake_inlined_delete_" + tableId;
  }

  static String dataTable(long tableId, long schemaVersion) {
    return "ducklake_inlined_data_" + tableId + "_" + schemaVersion;
  }

  boolean includes(String column) {
    return Stream.of(rowId, begin, end).anyMatch(name -> Names.same(name, column));
  }
}
