package org.ducklakejdbc.jdbc.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.SqlType.Field;
import org.ducklakejdbc.result.TypedValue;
import org.jspecify.annotations.Nullable;

/** Gives the parts of an array or struct the shape of the type that the user named for it. */
final class DeclaredValues {
  private DeclaredValues() {}

  static TypedValue list(String elementType, List<@Nullable Object> elements) {
    SqlType element = SqlType.parse(elementType);
    boolean leftOpen =
        (element.kind() == BaseType.DECIMAL || element.kind() == BaseType.STRUCT)
            && !elementType.contains("(");
    // Plain DECIMAL would round to three places, and plain STRUCT has no fields.
    SqlType natural = TypedValue.of(elements).type();
    SqlType type = leftOpen ? natural : deepen(SqlType.list(element), natural);
    return new TypedValue(type, shaped(type, elements));
  }

  /** JDBC names only the innermost type of an array of arrays. */
  private static SqlType deepen(SqlType declared, SqlType natural) {
    if (natural.kind() != BaseType.LIST) {
      return declared;
    } else if (declared.kind() == BaseType.LIST) {
      return SqlType.list(deepen(declared.child(0), natural.child(0)));
    }
    return declared.kind().isNested() ? declared : SqlType.list(deepen(declared, natural.child(0)));
  }

  static TypedValue struct(String typeName, List<@Nullable Object> attributes) {
    SqlType type = SqlType.parse(typeName);
    if (type.kind() == BaseType.OTHER
        || (type.kind() == BaseType.STRUCT && type.children().isEmpty() && !attributes.isEmpty())) {
      // The engine casts a tuple to a struct by position.
      List<Field> fields = new ArrayList<>();
      attributes.forEach(value -> fields.add(new Field("", TypedValue.of(value).type())));
      type = SqlType.withFields(BaseType.TUPLE, fields);
    } else if (type.kind() != BaseType.STRUCT && type.kind() != BaseType.TUPLE) {
      throw Kind.INVALID_ARGUMENT.error(typeName + " is not a struct type.");
    }
    return new TypedValue(type, shaped(type, attributes));
  }

  private static @Nullable Object shaped(SqlType type, @Nullable Object given) {
    if (given == null || type.kind() == BaseType.VARIANT || type.kind() == BaseType.UNION) {
      return given;
    }
    Object value = given instanceof TypedValue typed ? typed.value() : given;
    boolean isList = type.kind() == BaseType.LIST || type.kind() == BaseType.ARRAY;
    if (value instanceof List<?> elements && isList) {
      List<@Nullable Object> list = new ArrayList<>();
      elements.forEach(element -> list.add(shaped(type.child(0), element)));
      return list;
    } else if (value instanceof Map<?, ?> entries && type.kind() == BaseType.MAP) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach(
          (key, entry) -> map.put(shaped(type.child(0), key), shaped(type.child(1), entry)));
      return map;
    } else if (type.kind() == BaseType.STRUCT || type.kind() == BaseType.TUPLE) {
      return fields(type, given, value);
    } else if (type.kind().isNested() || value instanceof List || value instanceof Map) {
      throw mismatch(given, type);
    }
    return value;
  }

  private static Object fields(SqlType type, Object given, @Nullable Object value) {
    List<Field> fields = type.children();
    List<String> names = fields.stream().map(Field::name).toList();
    List<?> parts;
    if (value instanceof Map<?, ?> named && names.containsAll(named.keySet())) {
      parts = names.stream().map(named::get).toList();
    } else if (value instanceof List<?> positional && positional.size() == fields.size()) {
      parts = positional;
    } else {
      throw mismatch(given, type);
    }
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    List<@Nullable Object> tuple = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      tuple.add(shaped(type.child(i), parts.get(i)));
      struct.put(names.get(i), tuple.get(i));
    }
    return type.kind() == BaseType.TUPLE ? tuple : struct;
  }

  private static LakeException mismatch(Object value, SqlType type) {
    return Conversions.impossible(value, type.name());
  }
}
