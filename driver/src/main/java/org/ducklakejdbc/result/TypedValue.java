package org.ducklakejdbc.result;

import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A value that carries its own type: the content of a union or variant, or a nested value that is
 * bound as a parameter.
 *
 * @param value in the form that {@link Rows#value} gives for the type
 */
public record TypedValue(SqlType type, @Nullable Object value) {
  /** The value with the type that its class stands for; that of a list or map is its parts'. */
  public static TypedValue of(@Nullable Object value) {
    return value instanceof TypedValue typed ? typed : new TypedValue(NaturalType.of(value), value);
  }

  @Override
  public String toString() {
    return value == null ? "NULL" : ValueText.of(type, value, ZoneOffset.UTC);
  }
}
