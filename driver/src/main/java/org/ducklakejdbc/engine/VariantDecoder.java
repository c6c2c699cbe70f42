package org.ducklakejdbc.engine;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.SqlType.Field;
import org.ducklakejdbc.result.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one variant. The engine stores it as four fields: a list of keys, a list of (key, value)
 * indexes for the members of objects and arrays, a list of (type, offset) values, and their bytes.
 */
final class VariantDecoder {
  private static final SqlType VARIANT = SqlType.of(BaseType.VARIANT);
  private static final Layout KEY = Layout.of(SqlType.of(BaseType.VARCHAR));
  private static final int TRUE = 1;

  /** In the order of DuckDB's {@code VariantLogicalType}. */
  private static final List<BaseType> BY_ID =
      NativeTypes.kinds(
          """
          NULL BOOLEAN BOOLEAN TINYINT SMALLINT INTEGER BIGINT HUGEINT UTINYINT USMALLINT
          UINTEGER UBIGINT UHUGEINT FLOAT DOUBLE DECIMAL VARCHAR BLOB UUID DATE
          TIME TIME_NS TIMESTAMP_S TIMESTAMP_MS TIMESTAMP TIMESTAMP_NS TIMETZ TIMESTAMPTZ INTERVAL
          STRUCT LIST BIGNUM BIT GEOMETRY TIMESTAMPTZ_NS
          """);

  private final Vector keys;
  private final Vector members;
  private final Vector values;
  private final Vector bytes;
  private final int row;

  VariantDecoder(Vector variant, int row) {
    keys = variant.child(0);
    members = variant.child(1);
    values = variant.child(2);
    bytes = variant.child(3);
    this.row = row;
  }

  @Nullable TypedValue value(int index) {
    int entry = values.listStart(row) + index;
    int id = values.child(0).child(0).data().get(entry);
    ByteBuffer data = Vector.wrap(bytes.stringHolder(row).array());
    data.position(bytes.stringStart(row) + integer(values, 1, entry));
    BaseType kind = BY_ID.get(id);
    return switch (kind) {
      case NULL -> null;
      case BOOLEAN -> new TypedValue(SqlType.of(kind), id == TRUE);
      case DECIMAL -> scalar(SqlType.decimal(varint(data), varint(data)), data);
      case LIST, STRUCT -> container(kind, data);
      default -> scalar(SqlType.of(kind), data);
    };
  }

  private static TypedValue scalar(SqlType type, ByteBuffer data) {
    Layout layout = Layout.of(type);
    if (!layout.isString()) {
      return new TypedValue(type, Scalars.fixed(layout, data, data.position()));
    }
    byte[] content = new byte[varint(data)];
    data.get(content);
    return new TypedValue(type, Scalars.string(type.kind(), content, 0, content.length));
  }

  private TypedValue container(BaseType kind, ByteBuffer data) {
    int count = varint(data);
    int first = count == 0 ? 0 : members.listStart(row) + varint(data);
    return kind == BaseType.LIST ? array(first, count) : object(first, count);
  }

  /** As in the engine, elements that all have one type make a list of that type. */
  private TypedValue array(int first, int count) {
    List<@Nullable Object> elements = new ArrayList<>();
    List<@Nullable Object> contents = new ArrayList<>();
    Set<SqlType> types = new HashSet<>();
    for (int i = first; i < first + count; i++) {
      TypedValue element = value(integer(members, 1, i));
      elements.add(element);
      contents.add(element == null ? null : element.value());
      types.add(element == null ? VARIANT : element.type());
    }
    return types.size() == 1
        ? new TypedValue(SqlType.list(types.iterator().next()), contents)
        : new TypedValue(SqlType.list(VARIANT), elements);
  }

  /** As in the engine, keys are sorted. */
  private TypedValue object(int first, int count) {
    Map<String, @Nullable Object> object = new TreeMap<>();
    Map<String, Field> fields = new TreeMap<>();
    for (int i = first; i < first + count; i++) {
      int keyRow = keys.listStart(row) + integer(members, 0, i);
      String key = (String) requireNonNull(Decoder.value(KEY, keys.child(0), keyRow));
      TypedValue member = value(integer(members, 1, i));
      fields.put(key, new Field(key, member == null ? VARIANT : member.type()));
      object.put(key, member == null ? null : member.value());
    }
    return new TypedValue(
        SqlType.withFields(BaseType.STRUCT, List.copyOf(fields.values())), object);
  }

  private static int integer(Vector pairs, int field, int entry) {
    return pairs.child(0).child(field).data().getInt(entry * Integer.BYTES);
  }

  private static int varint(ByteBuffer data) {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = data.get();
      value |= (part & 0x7F) << shift;
      if (part >= 0) {
        return value;
      }
    }
  }
}
