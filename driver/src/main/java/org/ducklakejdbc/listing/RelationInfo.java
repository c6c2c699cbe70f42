package org.ducklakejdbc.listing;

import org.jspecify.annotations.Nullable;

/** A table or a view. */
public record RelationInfo(
    String catalog,
    String schema,
    String name,
    boolean view,
    boolean temporary,
    @Nullable String comment) {}
