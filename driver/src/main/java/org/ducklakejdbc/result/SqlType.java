package org.ducklakejdbc.result;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.Quote;

/**
 * A DuckDB type as a tree.
 *
 * @param name as DuckDB prints it, whole: {@code DECIMAL(10,2)}, {@code STRUCT(a INTEGER)[]}
 * @param precision a decimal's digits or an array's length; otherwise 0
 * @param children a list has "element", a map "key" and "value"; a tuple's have empty names
 */
public record SqlType(String name, BaseType kind, int precision, int scale, List<Field> children) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final LoadingCache<String, SqlType> PARSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(1 << 20)
          .weigher((String text, SqlType type) -> text.length())
          .build(TypeParser::parse);

  /** A named part of a nested type. */
  public record Field(String name, SqlType type) {}

  public SqlType {
    children = List.copyOf(children);
  }

  /** Reads any name that DuckDB prints, and the usual aliases. */
  public static SqlType parse(String duckDbTypeName) {
    return PARSED.get(duckDbTypeName);
  }

  /** A type that takes no arguments. */
  public static SqlType of(BaseType kind) {
    return new SqlType(kind == BaseType.NULL ? "\"NULL\"" : kind.sqlName(), kind, 0, 0, List.of());
  }

  public static SqlType decimal(int precision, int scale) {
    String name = "DECIMAL(" + precision + "," + scale + ")";
    return new SqlType(name, BaseType.DECIMAL, precision, scale, List.of());
  }

  public static SqlType list(SqlType element) {
    List<Field> children = List.of(new Field("element", element));
    return new SqlType(element.name + "[]", BaseType.LIST, 0, 0, children);
  }

  public static SqlType array(SqlType element, int length) {
    List<Field> children = List.of(new Field("element", element));
    return new SqlType(element.name + "[" + length + "]", BaseType.ARRAY, length, 0, children);
  }

  public static SqlType map(SqlType key, SqlType value) {
    List<Field> children = List.of(new Field("key", key), new Field("value", value));
    return new SqlType("MAP(" + key.name + ", " + value.name + ")", BaseType.MAP, 0, 0, children);
  }

  /** A struct, a tuple or a union. */
  public static SqlType withFields(BaseType kind, List<Field> fields) {
    String arguments = fields.stream().map(SqlType::declaration).collect(joining(", ", "(", ")"));
    return new SqlType(kind.sqlName() + (fields.isEmpty() ? "" : arguments), kind, 0, 0, fields);
  }

  private static String declaration(Field field) {
    if (field.name.isEmpty()) {
      return field.type.name;
    }
    boolean plain = PLAIN_NAME.matcher(field.name).matches();
    return (plain ? field.name : Quote.name(field.name)) + " " + field.type.name;
  }

  /** The name in upper case without arguments: {@code DECIMAL}, {@code LIST}, {@code NULL}. */
  public String base() {
    return kind == BaseType.OTHER ? name : kind.sqlName();
  }

  public SqlType child(int index) {
    return children.get(index).type;
  }

  @Override
  public String toString() {
    return name;
  }
}
