package org.ducklakejdbc.engine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Fetches the strings that a vector's data only points to, and turns its pointers into offsets.
 * Strings mostly lie side by side, so each stretch of neighbours is fetched as one long string,
 * which saves a native call for each.
 */
final class StringCopier {
  /** Far less than a page, so the bytes between two neighbours are always readable. */
  private static final int WIDEST_GAP = 32;

  private static final ThreadLocal<ByteBuffer> STRETCH =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(Layout.STRING_WIDTH).order(ByteOrder.nativeOrder()));

  private final Vector vector;
  private final List<byte[]> stretches = new ArrayList<>();
  private int bytes;

  StringCopier(Vector vector) {
    this.vector = vector;
  }

  /** The vector's heap. */
  byte[] copy() {
    int rows = vector.present().length();
    for (int first = nextLong(0, rows), row; first < rows; first = row) {
      long start = address(first);
      long end = end(first);
      row = nextLong(first + 1, rows);
      while (row < rows && address(row) <= end + WIDEST_GAP && end(row) >= start - WIDEST_GAP) {
        start = Math.min(start, address(row));
        end = Math.max(end, end(row));
        row = nextLong(row + 1, rows);
      }
      fetch(first, row, start, end);
    }
    if (stretches.size() == 1) {
      return stretches.get(0);
    }
    ByteBuffer heap = ByteBuffer.allocate(bytes);
    stretches.forEach(heap::put);
    return heap.array();
  }

  private void fetch(int firstRow, int endRow, long start, long end) {
    int offset = bytes;
    bytes = VectorCopier.arrayLength(offset + end - start);
    ByteBuffer stretch = STRETCH.get().putInt(0, bytes - offset).putLong(Vector.POINTER_AT, start);
    stretches.add(Internals.string(stretch, 0));
    for (int row = firstRow; row < endRow; row = nextLong(row + 1, endRow)) {
      vector.data().putInt(pointer(row), offset + (int) (address(row) - start));
    }
  }

  private int nextLong(int from, int rows) {
    int row = from;
    while (row < rows && (length(row) <= Vector.LONGEST_INLINE || !vector.present().get(row))) {
      row++;
    }
    return row;
  }

  private long length(int row) {
    return Integer.toUnsignedLong(vector.stringLength(row));
  }

  private static int pointer(int row) {
    return row * Layout.STRING_WIDTH + Vector.POINTER_AT;
  }

  private long address(int row) {
    return vector.data().getLong(pointer(row));
  }

  private long end(int row) {
    return address(row) + length(row);
  }
}
