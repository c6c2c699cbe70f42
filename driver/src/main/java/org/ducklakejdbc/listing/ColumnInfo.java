package org.ducklakejdbc.listing;

import org.ducklakejdbc.result.SqlType;
import org.jspecify.annotations.Nullable;

/** A column, or a macro's parameter. */
public record ColumnInfo(
    String name,
    SqlType type,
    boolean nullable,
    @Nullable String defaultSql,
    @Nullable String comment) {}
