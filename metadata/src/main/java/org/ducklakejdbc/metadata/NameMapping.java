package org.ducklakejdbc.metadata;

import java.util.List;

/** Matches the columns of a file that another program wrote to a table's columns, by name. */
public record NameMapping(long id, List<Field> fields) {
  /** A name in the file or, for a partition, in the file's path, and the column that it fills. */
  public record Field(
      String sourceName, long columnId, boolean isPartition, List<Field> children) {}
}
