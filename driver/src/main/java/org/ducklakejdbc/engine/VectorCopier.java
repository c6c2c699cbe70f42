package org.ducklakejdbc.engine;

import static org.ducklakejdbc.engine.NativeApi.DUCKDB;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.BaseType;

/** Copies a native vector to the Java heap. */
final class VectorCopier {
  private static final byte[] NONE = {};
  private static final ByteBuffer NO_HEAP = Vector.wrap(NONE);

  private VectorCopier() {}

  /**
   * Copies the given rows.
   *
   * @param wanted the others may hold pointers that lead nowhere
   */
  static Vector copy(ByteBuffer source, Layout layout, BitSet wanted) {
    BitSet present = present(source, layout, wanted);
    byte[] data = new byte[arrayLength((long) present.length() * layout.width())];
    Vector vector = new Vector(present, Vector.wrap(data), NO_HEAP, new ArrayList<>());
    if (data.length > 0) {
      ByteBuffer nativeData = DUCKDB.duckdb_vector_get_data(source, data.length);
      nativeData.get(0, data);
      if (layout.isString()) {
        return Vector.of(present, data, longStrings(nativeData, vector), List.of());
      }
    }
    if (!present.isEmpty()) {
      for (Layout child : layout.children()) {
        vector.children().add(nextChild(source, layout, vector, child));
      }
    }
    return vector;
  }

  private static BitSet present(ByteBuffer source, Layout layout, BitSet wanted) {
    if (wanted.isEmpty() || layout.type().kind() == BaseType.NULL) {
      return new BitSet(0);
    }
    ByteBuffer validity = DUCKDB.duckdb_vector_get_validity(source, wanted.length());
    if (validity == null) {
      return wanted;
    }
    BitSet present = BitSet.valueOf(validity.order(ByteOrder.nativeOrder()).asLongBuffer());
    present.and(wanted);
    return present;
  }

  private static byte[] longStrings(ByteBuffer nativeData, Vector vector) {
    BitSet present = vector.present();
    int rows = present.length();
    long total = 0;
    for (int row = 0; row < rows; row++) {
      if (isLong(vector, row)) {
        total += Integer.toUnsignedLong(vector.stringLength(row));
      }
    }
    if (total == 0) {
      return NONE;
    }
    ByteBuffer heap = ByteBuffer.allocate(arrayLength(total));
    for (int row = 0; row < rows; row++) {
      if (isLong(vector, row)) {
        vector.data().putInt(row * Layout.STRING_WIDTH + 8, heap.position());
        heap.put(Internals.string(nativeData, row));
      }
    }
    return heap.array();
  }

  private static boolean isLong(Vector vector, int row) {
    return Integer.compareUnsigned(vector.stringLength(row), Vector.LONGEST_INLINE) > 0
        && vector.present().get(row);
  }

  private static Vector nextChild(ByteBuffer source, Layout layout, Vector parent, Layout child) {
    BitSet elements = new BitSet();
    return switch (layout.type().kind()) {
      case LIST, MAP -> {
        parent.present().stream()
            .forEach(row -> elements.set(parent.listStart(row), parent.listEnd(row)));
        yield copy(DUCKDB.duckdb_list_vector_get_child(source), child, elements);
      }
      case ARRAY -> {
        int length = layout.type().precision();
        parent.present().stream().forEach(row -> elements.set(row * length, (row + 1) * length));
        yield copy(DUCKDB.duckdb_array_vector_get_child(source), child, elements);
      }
      default -> {
        ByteBuffer field = DUCKDB.duckdb_struct_vector_get_child(source, parent.children().size());
        yield copy(field, child, parent.present());
      }
    };
  }

  private static int arrayLength(long bytes) {
    if (bytes > Integer.MAX_VALUE - 8) {
      throw Kind.OUT_OF_MEMORY.error("2,048 rows of one result column take more than 2 GB");
    }
    return (int) bytes;
  }
}
