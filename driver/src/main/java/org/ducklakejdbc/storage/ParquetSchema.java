package org.ducklakejdbc.storage;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads a footer's flat list of schema elements as the columns that the engine makes of it. */
final class ParquetSchema {
  private record Node(SchemaElement element, List<Node> children, int firstChunk) {
    boolean repeats() {
      return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
  }

  private final Iterator<SchemaElement> elements;
  private final Function<String, LakeException> damaged;
  private int chunks;

  private ParquetSchema(List<SchemaElement> elements, Function<String, LakeException> damaged) {
    this.elements = elements.iterator();
    this.damaged = damaged;
  }

  /** {@code damaged} makes the error for a reason why the file cannot be read. */
  static List<ParquetColumn> columns(FileMetaData footer, Function<String, LakeException> damaged) {
    ParquetSchema schema = new ParquetSchema(footer.getSchema(), damaged);
    Node root = schema.tree(0);
    if (footer.isSetRow_groups()
        && footer.getRow_groups().stream()
            .anyMatch(group -> group.getColumnsSize() != schema.chunks)) {
      throw damaged.apply("its row groups do not have the columns of its schema");
    }
    return root.children.stream().map(schema::column).toList();
  }

  private Node tree(int depth) {
    if (!elements.hasNext() || depth > 2 * Tokens.MAX_NESTING) {
      throw damaged.apply("its schema is cut short or nested too deeply");
    }
    Node node = new Node(elements.next(), new ArrayList<>(), chunks);
    for (int i = 0; i < node.element.getNum_children(); i++) {
      node.children.add(tree(depth + 1));
    }
    chunks += node.children.isEmpty() ? 1 : 0;
    return node;
  }

  private ParquetColumn column(Node node) {
    if (node.element.getConverted_type() == ConvertedType.MAP_KEY_VALUE) {
      return map(node, node);
    }
    return node.repeats() ? of(node, TypeKind.LIST, List.of(single(node))) : single(node);
  }

  /** The column of a node, leaving aside that it repeats. */
  private ParquetColumn single(Node node) {
    // Variants are shredded differently in each file, but all read as one type.
    if (node.children.isEmpty() || ParquetTypes.logical(node.element).isSetVARIANT()) {
      return of(node, null, List.of());
    }
    if (node.children.size() == 1) {
      Node only = node.children.get(0);
      ConvertedType converted = node.element.getConverted_type();
      if (converted == ConvertedType.MAP) {
        return map(node, only);
      } else if (converted == ConvertedType.LIST && only.repeats()) {
        return of(node, TypeKind.LIST, List.of(single(only)));
      } else if (node.repeats()) {
        // Even where Parquet's rules for old layouts would make it a struct of one field.
        return column(only).withName(node.element.getName());
      }
    }
    return of(node, TypeKind.STRUCT, node.children.stream().map(this::column).toList());
  }

  private ParquetColumn map(Node node, Node entry) {
    if (!entry.repeats() || entry.children.size() != 2) {
      throw damaged.apply("the engine cannot read the layout of its map " + node.element.getName());
    }
    return of(
        node,
        TypeKind.MAP,
        List.of(
            column(entry.children.get(0)).withName("key"),
            column(entry.children.get(1)).withName("value")));
  }

  private static ParquetColumn of(
      Node node, @Nullable TypeKind nesting, List<ParquetColumn> children) {
    return new ParquetColumn(
        node.element.getName(), node.element, nesting, children, node.firstChunk);
  }
}
