package org.ducklakejdbc.session;

import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;

/**
 * The columns of the changed rows that a caller wants back.
 *
 * @param all every column, whatever the lists say
 * @param indexes positions in the table, from 1
 */
public record GeneratedKeys(boolean all, List<String> names, List<Integer> indexes) {
  public static final GeneratedKeys NONE = new GeneratedKeys(false, List.of(), List.of());
  public static final GeneratedKeys ALL = new GeneratedKeys(true, List.of(), List.of());

  /** The same as the items of a RETURNING clause. */
  List<String> items(Table table) {
    return all
        ? List.of("*")
        : Stream.concat(
                names.stream().map(table::column),
                indexes.stream().map(index -> column(table, index)))
            .map(column -> Quote.name(column.name()))
            .toList();
  }

  private static Column column(Table table, int index) {
    if (index < 1 || index > table.columns().size()) {
      throw Kind.NO_SUCH_COLUMN.error(
          "Table \""
              + table.name()
              + "\" has no column "
              + index
              + ": it has "
              + table.columns().size()
              + ", counted from 1");
    }
    return table.columns().get(index - 1);
  }
}
