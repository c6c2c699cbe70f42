package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition at one schema version.
 *
 * @param partitioning the layout of new files, if they are partitioned
 * @param partitionings every layout that a file of this table may have, by partition id
 */
public record Table(
    long id,
    UUID uuid,
    long schemaId,
    String name,
    StoredPath path,
    List<Column> columns,
    ColumnHistory history,
    @Nullable Partitioning partitioning,
    Map<Long, Partitioning> partitionings,
    Map<String, String> tags)
    implements Relation {

  public boolean isCommitted() {
    return id >= 0;
  }
}
