package org.ducklakejdbc.write;

import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.change.RowSet;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.change.ChangeQuery;

/** A tally of the rows of a {@link ChangeQuery}, from their headers. */
final class Affected {
  private final boolean mayRepeat;
  private final RowSet old = new RowSet();
  private long oldCount;
  private long inserted;
  private long withLastingId;
  private long withNewId;

  Affected(boolean mayRepeat) {
    this.mayRepeat = mayRepeat;
  }

  /** The id that the row keeps, or a provisional one if it gets a new id. */
  static long rowId(Rows row) {
    return row.isNull(3) ? InlinedRows.Row.FIRST_PROVISIONAL_ID : row.longValue(3);
  }

  void add(Rows row) {
    long action = row.longValue(0);
    if (action == ChangeQuery.INSERT) {
      inserted++;
    } else {
      oldCount++;
      old.add(row.longValue(1), row.longValue(2));
    }
    if (action != ChangeQuery.DELETE && rowId(row) < InlinedRows.Row.FIRST_PROVISIONAL_ID) {
      withLastingId++;
    } else if (action != ChangeQuery.DELETE) {
      withNewId++;
    }
  }

  /** The rows that are deleted, or replaced by updated ones. */
  RowSet old() {
    return old;
  }

  boolean repeats() {
    return old.size() != oldCount;
  }

  long count() {
    return inserted + (mayRepeat ? old.size() : oldCount);
  }

  /** How many rows are to be stored that keep their ids, or that do not. */
  long stored(boolean keepIds) {
    return keepIds ? withLastingId : withNewId;
  }
}
