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
  private static final ByteBuffer NO_HEAP = Vector.wrap(new byte[0]);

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
      DUCKDB.duckdb_vector_get_data(source, data.length).get(0, data);
      if (layout.isString()) {
        return Vector.of(present, data, new StringCopier(vector).copy(), List.of());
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

  static int arrayLength(long bytes) {
    if (bytes > Integer.MAX_VALUE - 8) {
      throw Kind.OUT_OF_MEMORY.error("2,048 rows of one result column take more than 2 GB");
    }
    return (int) bytes;
  }
}
