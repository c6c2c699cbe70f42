package org.ducklakejdbc.sql;

import java.util.List;
import org.ducklakejdbc.metadata.SortOrder;
import org.ducklakejdbc.metadata.Transform;
import org.ducklakejdbc.sql.query.Expression;
import org.jspecify.annotations.Nullable;

/** One step of an ALTER. A path is a column's name, then those of fields within it. */
public sealed interface Alteration {
  /** RENAME TO. */
  record Rename(String name) implements Alteration {}

  /** SET PARTITIONED BY or, without keys, RESET. */
  record Partition(List<PartitionKey> keys) implements Alteration {}

  /** A partition key; {@code buckets} counts only for {@link Transform#BUCKET}. */
  record PartitionKey(String column, Transform transform, int buckets) {}

  /** SET SORTED BY or, without keys, RESET. */
  record Sort(List<SortOrder.Key> keys) implements Alteration {}

  /** Sets or, without a value, resets one of the lake's options for the table. */
  record Option(String key, @Nullable Expression value) implements Alteration {}

  /** A step that concerns one column or field. */
  sealed interface OfColumn extends Alteration {
    List<String> path();
  }

  /** ADD COLUMN. */
  record AddColumn(List<String> path, Definition.ColumnDefinition column, boolean ifNotExists)
      implements OfColumn {}

  /** DROP COLUMN. */
  record DropColumn(List<String> path, boolean ifExists) implements OfColumn {}

  /** RENAME COLUMN. */
  record RenameColumn(List<String> path, String name) implements OfColumn {}

  /** SET DATA TYPE. */
  record SetType(List<String> path, String type) implements OfColumn {}

  /** SET DEFAULT or, without a value, DROP DEFAULT. */
  record SetDefault(List<String> path, @Nullable Expression value) implements OfColumn {}

  /** SET NOT NULL or DROP NOT NULL. */
  record SetNullable(List<String> path, boolean nullable) implements OfColumn {}
}
