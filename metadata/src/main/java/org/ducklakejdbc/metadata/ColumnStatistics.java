package org.ducklakejdbc.metadata;

import org.jspecify.annotations.Nullable;

/**
 * What is known of one leaf column in one file. Anything may be unknown.
 *
 * @param valueCount the number of values that are not NULL
 * @param exact false if a bound was shortened
 * @param extra JSON with a geometry's bounding box
 */
public record ColumnStatistics(
    @Nullable Long sizeBytes,
    @Nullable Long valueCount,
    @Nullable Long nullCount,
    @Nullable String min,
    @Nullable String max,
    boolean exact,
    @Nullable Boolean containsNan,
    @Nullable String extra) {}
