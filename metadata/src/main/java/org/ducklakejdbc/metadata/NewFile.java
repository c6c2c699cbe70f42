package org.ducklakejdbc.metadata;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A data file that is written but not yet in the catalog. Statistics are by column id. */
public record NewFile(
    StoredFile stored,
    long rowCount,
    @Nullable Long rowGroupCount,
    Map<Long, ColumnStatistics> statistics) {}
