package org.ducklakejdbc.engine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;

/**
 * A column of a batch, in the engine's layout but on the Java heap, where reading needs no lock and
 * closing a result cannot pull the memory away.
 *
 * @param present the rows that are not null
 * @param heap the strings too long for {@code data}, where their pointers are offsets into this
 */
record Vector(BitSet present, ByteBuffer data, ByteBuffer heap, List<Vector> children) {
  static final int LONGEST_INLINE = 12;
  static final int POINTER_AT = 8;

  static Vector of(BitSet present, byte[] data, byte[] heap, List<Vector> children) {
    return new Vector(present, wrap(data), wrap(heap), children);
  }

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  int stringLength(int row) {
    return data.getInt(row * Layout.STRING_WIDTH);
  }

  ByteBuffer stringHolder(int row) {
    return stringLength(row) <= LONGEST_INLINE ? data : heap;
  }

  int stringStart(int row) {
    int entry = row * Layout.STRING_WIDTH;
    return stringLength(row) <= LONGEST_INLINE ? entry + 4 : data.getInt(entry + POINTER_AT);
  }

  int listStart(int row) {
    return Math.toIntExact(data.getLong(row * 16));
  }

  int listEnd(int row) {
    return Math.toIntExact(data.getLong(row * 16) + data.getLong(row * 16 + 8));
  }

  Vector child(int index) {
    return children.get(index);
  }

  long bytes() {
    return present.size() / 8L
        + data.capacity()
        + heap.capacity()
        + children.stream().mapToLong(Vector::bytes).sum();
  }
}
