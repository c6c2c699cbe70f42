package org.ducklakejdbc.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How much of a lake is kept close at hand.
 *
 * @param directory where copies of remote files are kept
 * @param diskBytes their bound; 0 keeps nothing
 * @param memoryBytes the bound of tables held in memory; null if not given, and 0 for none
 */
public record CacheSettings(Path directory, long diskBytes, @Nullable Long memoryBytes) {}
