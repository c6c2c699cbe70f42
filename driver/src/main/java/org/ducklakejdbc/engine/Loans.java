package org.ducklakejdbc.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Java data that SQL can read until {@link #close}. Nothing lent may change meanwhile. */
public final class Loans implements AutoCloseable {
  private final LentData lent;
  private final List<Runnable> releases = new ArrayList<>();

  Loans(LentData lent) {
    this.lent = lent;
  }

  /** Lends rows of text, for {@link #rows}. */
  public long lendRows(int columnCount, List<? extends List<@Nullable String>> rows) {
    return lend(new LentData.Table(columnCount, rows));
  }

  /** Lends the deleted positions of each file, null where there are none, for {@link #isLive}. */
  public long lendDeletes(List<@Nullable RoaringBitmap> deletedPositionsByFileIndex) {
    return lend(new LentData.Deletes(deletedPositionsByFileIndex));
  }

  /**
   * A table function call whose columns, {@code c0} onward, are VARCHAR.
   *
   * @param handleSql a literal or a parameter
   */
  public static String rows(String handleSql) {
    return LoanFunctions.ROWS + "(" + handleSql + ")";
  }

  /** A BOOLEAN expression over a UBIGINT file index and a BIGINT position in that file. */
  public static String isLive(String handleSql, String fileIndexSql, String positionSql) {
    return LoanFunctions.IS_LIVE + "(" + handleSql + ", " + fileIndexSql + ", " + positionSql + ")";
  }

  /** Has anything else that the engine reads released with the loans. */
  public synchronized void whenClosed(Runnable release) {
    releases.add(release);
  }

  private long lend(LentData.Loan loan) {
    long handle = lent.add(loan);
    whenClosed(() -> lent.remove(handle));
    return handle;
  }

  @Override
  public synchronized void close() {
    releases.forEach(Runnable::run);
    releases.clear();
  }
}
