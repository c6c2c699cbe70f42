package org.ducklakejdbc.metadata.prune;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.Transform;
import org.ducklakejdbc.metadata.TypeKind;

/**
 * Leaves out the inlined rows that a lookup by key cannot want, which spares the engine reading
 * them as text.
 */
public final class KeyFilter {
  private KeyFilter() {}

  public static InlinedRows apply(Table table, InlinedRows inlined, Filter filter) {
    InlinedRows kept = inlined;
    if (filter instanceof Filter.And all) {
      for (Filter part : all.parts()) {
        kept = apply(table, kept, part);
      }
    } else if (filter instanceof Filter.In in
        && in.term().part() == Transform.IDENTITY
        && in.term().path().size() == 1) {
      Column column = Column.named(table.columns(), in.term().path().get(0)).orElse(null);
      for (int i = 0; column != null && i < inlined.columns().size(); i++) {
        if (inlined.columns().get(i).id() == column.id()) {
          kept = having(inlined, i, column.kind(), in.values());
        }
      }
    }
    return kept;
  }

  /** Only for the types whose values have one text each. */
  private static InlinedRows having(
      InlinedRows inlined, int index, TypeKind kind, List<Literal> values) {
    Set<String> wanted = new HashSet<>();
    for (Literal value : values) {
      if (kind.isSignedInteger()
          && value instanceof Literal.Exact number
          && number.value().scale() == 0) {
        wanted.add(number.value().toString());
      } else if (kind == TypeKind.VARCHAR && value instanceof Literal.Text text) {
        wanted.add(text.value());
      } else {
        return inlined;
      }
    }
    return inlined.keeping(row -> wanted.contains(row.values().get(index)));
  }
}
