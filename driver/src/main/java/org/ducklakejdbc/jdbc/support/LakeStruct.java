package org.ducklakejdbc.jdbc.support;

import java.sql.SQLException;
import java.sql.Struct;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;
import org.jspecify.annotations.Nullable;

/** A struct or tuple. */
final class LakeStruct implements Struct, NestedValue {
  private final SqlType type;
  private final Object value;
  private final Conversions conversions;

  LakeStruct(SqlType type, Object value, Conversions conversions) {
    this.type = type;
    this.value = value;
    this.conversions = conversions;
  }

  @Override
  public TypedValue typed() {
    return new TypedValue(type, value);
  }

  /** A tuple's attributes go by their positions, from 1. */
  Map<String, @Nullable Object> byName() {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    for (Object attribute : getAttributes()) {
      int index = named.size();
      named.put(
          value instanceof List ? Integer.toString(index + 1) : type.children().get(index).name(),
          attribute);
    }
    return named;
  }

  @Override
  public String getSQLTypeName() {
    return type.name();
  }

  @Override
  public @Nullable Object[] getAttributes() {
    Collection<?> fields = value instanceof Map<?, ?> named ? named.values() : (List<?>) value;
    @Nullable Object[] attributes = fields.toArray(new Object[0]);
    Arrays.setAll(attributes, i -> conversions.object(type.child(i), attributes[i]));
    return attributes;
  }

  @Override
  public @Nullable Object[] getAttributes(Map<String, Class<?>> typeMap) throws SQLException {
    SqlErrors.refuseTypeMap(typeMap);
    return getAttributes();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LakeStruct struct
        && type.children().equals(struct.type.children())
        && Arrays.deepEquals(getAttributes(), struct.getAttributes());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(getAttributes());
  }

  @Override
  public String toString() {
    return conversions.text(type, value);
  }
}
