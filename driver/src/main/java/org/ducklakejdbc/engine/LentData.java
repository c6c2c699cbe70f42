package org.ducklakejdbc.engine;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What is on loan to one engine. Handles are random, so that no session can guess another's. */
final class LentData {
  private final SecureRandom random = new SecureRandom();
  private final Map<Long, Loan> loans = new ConcurrentHashMap<>();

  sealed interface Loan {}

  record Table(int columnCount, List<? extends List<@Nullable String>> rows) implements Loan {}

  record Deletes(List<@Nullable RoaringBitmap> byFile) implements Loan {}

  long add(Loan loan) {
    long handle;
    do {
      handle = random.nextLong(1, Long.MAX_VALUE);
    } while (loans.putIfAbsent(handle, loan) != null);
    return handle;
  }

  void remove(long handle) {
    loans.remove(handle);
  }

  <T extends Loan> T get(long handle, Class<T> kind) {
    Loan loan = loans.get(handle);
    if (!kind.isInstance(loan)) {
      throw new IllegalArgumentException("Nothing is on loan under this handle");
    }
    return kind.cast(loan);
  }
}
