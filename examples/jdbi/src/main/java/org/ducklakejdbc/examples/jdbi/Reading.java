package org.ducklakejdbc.examples.jdbi;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code reading}. */
public record Reading(String sensor, LocalDateTime taken, @Nullable Double celsius) {}
