package org.ducklakejdbc.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.result.TypedValue;
import org.jspecify.annotations.Nullable;

/** Turns a row of a vector into the value that {@code Rows} promises. */
final class Decoder {
  private Decoder() {}

  static @Nullable Object value(Layout layout, Vector vector, int row) {
    if (!vector.present().get(row)) {
      return null;
    }
    if (layout.isString()) {
      byte[] bytes = vector.stringHolder(row).array();
      return Scalars.string(
          layout.type().kind(), bytes, vector.stringStart(row), vector.stringLength(row));
    }
    return layout.type().kind().isNested()
        ? nested(layout, vector, row)
        : Scalars.fixed(layout, vector.data(), row * layout.width());
  }

  private static @Nullable Object nested(Layout layout, Vector vector, int row) {
    int length = layout.type().precision();
    return switch (layout.type().kind()) {
      case LIST -> elements(layout, vector, vector.listStart(row), vector.listEnd(row));
      case ARRAY -> elements(layout, vector, row * length, (row + 1) * length);
      case MAP -> map(layout.children().get(0), vector, row);
      case STRUCT -> struct(layout, vector, row);
      case TUPLE -> tuple(layout, vector, row);
      case UNION -> {
        int tag = Byte.toUnsignedInt(vector.child(0).data().get(row));
        yield new TypedValue(layout.type().child(tag), child(layout, vector, tag + 1, row));
      }
      default -> new VariantDecoder(vector, row).value(0);
    };
  }

  private static @Nullable Object child(Layout layout, Vector vector, int index, int row) {
    return value(layout.children().get(index), vector.child(index), row);
  }

  private static List<@Nullable Object> elements(Layout layout, Vector vector, int start, int end) {
    List<@Nullable Object> elements = new ArrayList<>(end - start);
    for (int i = start; i < end; i++) {
      elements.add(child(layout, vector, 0, i));
    }
    return elements;
  }

  private static Map<?, ?> map(Layout entry, Vector vector, int row) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = vector.listStart(row); i < vector.listEnd(row); i++) {
      map.put(child(entry, vector.child(0), 0, i), child(entry, vector.child(0), 1, i));
    }
    return map;
  }

  private static Map<?, ?> struct(Layout layout, Vector vector, int row) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < layout.children().size(); i++) {
      fields.put(layout.type().children().get(i).name(), child(layout, vector, i, row));
    }
    return fields;
  }

  private static List<?> tuple(Layout layout, Vector vector, int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < layout.children().size(); i++) {
      values.add(child(layout, vector, i, row));
    }
    return values;
  }
}
