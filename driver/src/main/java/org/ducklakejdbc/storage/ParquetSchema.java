package org.ducklakejdbc.storage;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.scan.FileLayout.Field;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads a footer's flat list of schema elements as the columns that the engine makes of it. */
final class ParquetSchema {
  private record Node(SchemaElement element, List<Node> children) {
    boolean repeats() {
      return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
  }

  private ParquetSchema() {}

  static List<Field> fields(List<SchemaElement> elements, String path) {
    return tree(elements.iterator(), 0, path).children.stream().map(ParquetSchema::field).toList();
  }

  private static Node tree(Iterator<SchemaElement> elements, int depth, String path) {
    if (!elements.hasNext() || depth > 2 * Tokens.MAX_NESTING) {
      throw LocalFiles.corrupt(path, "its schema is cut short or nested too deeply");
    }
    Node node = new Node(elements.next(), new ArrayList<>());
    for (int i = 0; i < node.element.getNum_children(); i++) {
      node.children.add(tree(elements, depth + 1, path));
    }
    return node;
  }

  private static Field field(Node node) {
    return node.repeats() ? nested(node, TypeKind.LIST, List.of(single(node))) : single(node);
  }

  /** The field of a node, leaving aside that it repeats. */
  private static Field single(Node node) {
    SchemaElement element = node.element;
    LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    // Variants are shredded differently in each file, but all read as one type.
    if (node.children.isEmpty() || logical.isSetVARIANT()) {
      String encoding =
          element.getType()
              + " "
              + element.getConverted_type()
              + " "
              + element.getLogicalType()
              + " "
              + element.getType_length();
      return new Field(
          element.getName(), id(element), leafType(element, logical), encoding, List.of());
    }
    Node only =
        node.children.size() == 1 && node.children.get(0).repeats() ? node.children.get(0) : null;
    ConvertedType converted = element.getConverted_type();
    if (only != null
        && only.children.size() == 2
        && (converted == ConvertedType.MAP
            || converted == ConvertedType.MAP_KEY_VALUE
            || logical.isSetMAP())) {
      return nested(
          node,
          TypeKind.MAP,
          List.of(
              renamed(field(only.children.get(0)), "key"),
              renamed(field(only.children.get(1)), "value")));
    }
    if (only != null && (converted == ConvertedType.LIST || logical.isSetLIST())) {
      // In the old two-level layout, the repeated node is the element itself.
      String name = only.element.getName();
      boolean twoLevels =
          only.children.size() != 1
              || name.equals("array")
              || name.equals(element.getName() + "_tuple");
      return nested(
          node, TypeKind.LIST, List.of(twoLevels ? single(only) : field(only.children.get(0))));
    }
    return nested(node, TypeKind.STRUCT, node.children.stream().map(ParquetSchema::field).toList());
  }

  private static Field nested(Node node, TypeKind kind, List<Field> children) {
    return new Field(node.element.getName(), id(node.element), ColumnType.of(kind), "", children);
  }

  private static Field renamed(Field field, String name) {
    return new Field(name, field.id(), field.type(), field.encoding(), field.children());
  }

  private static @Nullable Long id(SchemaElement element) {
    return element.isSetField_id() ? Long.valueOf(element.getField_id()) : null;
  }

  /** Only the common types, whose cast is worth saving. Any other is cast to its column's type. */
  private static @Nullable ColumnType leafType(SchemaElement element, LogicalType logical) {
    ConvertedType converted = element.getConverted_type();
    if (converted == ConvertedType.DECIMAL && element.getPrecision() <= 38) {
      return ColumnType.decimal(element.getPrecision(), element.getScale());
    }
    TypeKind kind = null;
    if (logical.isSetUNKNOWN()) {
      kind = TypeKind.NULL;
    } else if (logical.isSetTIMESTAMP() && logical.getTIMESTAMP().getUnit().isSetMICROS()) {
      kind = logical.getTIMESTAMP().isIsAdjustedToUTC() ? TypeKind.TIMESTAMPTZ : TypeKind.TIMESTAMP;
    } else if (converted != null) {
      kind =
          switch (converted) {
            case UTF8 -> TypeKind.VARCHAR;
            case DATE -> TypeKind.DATE;
            case INT_8 -> TypeKind.INT8;
            case INT_16 -> TypeKind.INT16;
            case INT_32 -> TypeKind.INT32;
            case INT_64 -> TypeKind.INT64;
            default -> null;
          };
    } else if (element.isSetType() && !element.isSetLogicalType()) {
      kind =
          switch (element.getType()) {
            case BOOLEAN -> TypeKind.BOOLEAN;
            case INT32 -> TypeKind.INT32;
            case INT64 -> TypeKind.INT64;
            case FLOAT -> TypeKind.FLOAT32;
            case DOUBLE -> TypeKind.FLOAT64;
            default -> null;
          };
    }
    return kind == null ? null : ColumnType.of(kind);
  }
}
