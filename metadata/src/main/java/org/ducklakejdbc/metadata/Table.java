package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** Whether rows written for the other definition are right for this one too. */
  public boolean sameLayoutAs(Table other) {
    return Objects.equals(partitioning, other.partitioning) && layout().equals(other.layout());
  }

  private List<List<Object>> layout() {
    return columns.stream()
        .flatMap(Column::flatten)
        .map(
            column -> List.<Object>of(column.id(), column.name(), column.type(), column.nullable()))
        .toList();
  }

  public boolean isCommitted() {
    return id >= 0;
  }

  /** A top-level column, or an error that suggests the nearest. */
  public Column column(String columnName) {
    return Column.named(columns, columnName)
        .orElseThrow(
            () ->
                LakeException.Kind.NO_SUCH_COLUMN.error(
                    "Table \""
                        + name
                        + "\" does not have a column with name \""
                        + columnName
                        + "\"."
                        + Names.suggestion(columnName, columns, Column::name, Column::name)));
  }
}
