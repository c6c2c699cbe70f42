package org.ducklakejdbc.storage;

import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.scan.FileLayout.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Parquet file, or a part of one, without the levels that only say that it repeats.
 *
 * @param nesting a list, a map or a struct; null for a leaf
 * @param chunk where a leaf's values are in each row group
 */
public record ParquetColumn(
    String name,
    SchemaElement element,
    @Nullable TypeKind nesting,
    List<ParquetColumn> children,
    int chunk) {
  /** The type that the file declares; null if a lake has none like it. */
  public @Nullable ColumnType type() {
    return nesting != null ? ColumnType.of(nesting) : ParquetTypes.declared(element);
  }

  /** Whether it can be NULL where its parent is not. */
  public boolean isOptional() {
    return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
  }

  ParquetColumn withName(String other) {
    return new ParquetColumn(other, element, nesting, children, chunk);
  }

  public Field field() {
    Long id = element.isSetField_id() ? Long.valueOf(element.getField_id()) : null;
    if (nesting != null) {
      return new Field(
          name,
          id,
          ColumnType.of(nesting),
          "",
          children.stream().map(ParquetColumn::field).toList());
    }
    String encoding =
        element.getType()
            + " "
            + element.getConverted_type()
            + " "
            + element.getLogicalType()
            + " "
            + element.getType_length();
    return new Field(name, id, ParquetTypes.certain(element), encoding, List.of());
  }
}
