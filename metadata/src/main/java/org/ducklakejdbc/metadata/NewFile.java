package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file that is written but not yet in the catalog.
 *
 * @param statistics by column id
 */
public record NewFile(
    StoredFile stored,
    long rowCount,
    @Nullable Long rowGroupCount,
    Map<Long, ColumnStatistics> statistics,
    @Nullable Long partitionId,
    List<@Nullable String> partitionValues) {}
