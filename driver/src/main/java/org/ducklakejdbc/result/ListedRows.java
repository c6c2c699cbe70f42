package org.ducklakejdbc.result;

import java.time.ZoneId;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are already in memory. */
final class ListedRows implements Rows {
  private final List<ResultColumn> columns;
  private final ZoneId zone;
  private Iterator<List<@Nullable Object>> remaining;
  private List<@Nullable Object> row = List.of();

  ListedRows(List<ResultColumn> columns, List<List<@Nullable Object>> rows, ZoneId zone) {
    this.zone = zone;
    this.columns = List.copyOf(columns);
    this.remaining = rows.iterator();
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    boolean found = remaining.hasNext();
    row = found ? remaining.next() : List.of();
    return found;
  }

  @Override
  public @Nullable Object value(int column) {
    return row.get(column);
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public void close() {
    remaining = Collections.emptyIterator();
  }
}
