package org.ducklakejdbc.listing;

import java.util.List;

/** One overload of a macro. A parameter that takes any type has the type NULL. */
public record MacroInfo(
    String catalog,
    String schema,
    String name,
    boolean returnsTable,
    List<ColumnInfo> parameters) {}
