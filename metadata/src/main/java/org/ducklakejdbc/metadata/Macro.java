package org.ducklakejdbc.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar or table macro with its overloads. */
public record Macro(
    long id, long schemaId, String name, boolean returnsTable, List<Overload> overloads)
    implements SchemaMember {
  /** One signature, with an expression or a query as its body. */
  public record Overload(List<Parameter> parameters, String sql) {}

  /** A parameter; its type is absent if it accepts any. */
  public record Parameter(String name, @Nullable ColumnType type, @Nullable Default defaultValue) {}

  /** A parameter's default: a constant as text, or null for SQL's NULL. */
  public record Default(@Nullable String text, ColumnType type) {
    public String sql() {
      return type.kind() == TypeKind.VARCHAR || text == null
          ? Quote.text(text)
          : "CAST(" + Quote.text(text) + " AS " + type.sqlName() + ")";
    }
  }
}
