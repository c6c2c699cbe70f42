package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file that is written but not yet in the catalog.
 *
 * @param statistics by column id
 * @param mapping for a file that was added from outside; the commit gives it its id
 */
public record NewFile(
    StoredFile stored,
    long rowCount,
    @Nullable Long rowGroupCount,
    Map<Long, ColumnStatistics> statistics,
    @Nullable Long partitionId,
    List<@Nullable String> partitionValues,
    @Nullable NameMapping mapping) {
  /** A file that we wrote, whose columns have their field ids. */
  public NewFile(
      StoredFile stored,
      long rowCount,
      @Nullable Long rowGroupCount,
      Map<Long, ColumnStatistics> statistics,
      @Nullable Long partitionId,
      List<@Nullable String> partitionValues) {
    this(stored, rowCount, rowGroupCount, statistics, partitionId, partitionValues, null);
  }

  public NewFile withStored(StoredFile other) {
    return new NewFile(
        other, rowCount, rowGroupCount, statistics, partitionId, partitionValues, mapping);
  }

  public NewFile withMapping(@Nullable NameMapping other) {
    return new NewFile(
        stored, rowCount, rowGroupCount, statistics, partitionId, partitionValues, other);
  }

  /** Whether another program wrote it, so that we may only read it. */
  public boolean isForeign() {
    return mapping != null;
  }

  /** The file as a scan sees it before the commit. */
  public DataFile asDataFile(long id, long firstRowId) {
    return new DataFile(
        id,
        stored,
        -1,
        rowCount,
        firstRowId,
        null,
        mapping,
        partitionId,
        partitionValues,
        List.of(),
        null);
  }
}
