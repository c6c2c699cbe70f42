package org.ducklakejdbc.sql.scan;

import java.util.List;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a Parquet file as the engine sees them. Files with equal columns share one
 * instance.
 */
public final class FileLayout {

  /**
   * A column or a part of one.
   *
   * @param type the type that the engine reads it as, if that is certain
   * @param encoding what tells apart fields whose type is not certain
   */
  public record Field(
      String name,
      @Nullable Long id,
      @Nullable ColumnType type,
      String encoding,
      List<Field> children) {
    /** The field of a value that already has a column's type. */
    static Field of(Column column) {
      return new Field(
          column.name(),
          column.id(),
          column.type(),
          "",
          column.children().stream().map(Field::of).toList());
    }
  }

  private final List<Field> fields;
  private final boolean hasIds;

  public FileLayout(List<Field> fields) {
    this.fields = fields;
    this.hasIds = fields.stream().allMatch(field -> field.id != null);
  }

  public List<Field> fields() {
    return fields;
  }

  boolean hasIds() {
    return hasIds;
  }
}
