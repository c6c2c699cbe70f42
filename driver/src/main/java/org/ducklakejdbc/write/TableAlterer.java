package org.ducklakejdbc.write;

import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Partitioning;
import org.ducklakejdbc.metadata.SortOrder;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.Transform;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.metadata.change.Change;
import org.ducklakejdbc.sql.Alteration;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.scan.ScanSql;

/** Carries out the steps of ALTER TABLE. */
record TableAlterer(Writing writing) {
  void alter(Table table, Alteration step) {
    if (step instanceof Alteration.OfColumn change) {
      new ColumnAlterer(writing, table, change.path()).alter(change);
    } else {
      writing.transaction().add(new Change.Define(arranged(table, step)));
    }
  }

  /** The table after a step that concerns how its files are written. */
  Table arranged(Table table, Alteration step) {
    if (step instanceof Alteration.Partition partition) {
      List<Partitioning.Key> keys = partition.keys().stream().map(key -> key(table, key)).toList();
      if (Set.copyOf(keys).size() < keys.size()) {
        throw Kind.INVALID_STATEMENT.error(
            "A partition key of " + table.name() + " is named twice");
      }
      boolean same =
          keys.equals(table.partitioning() == null ? List.of() : table.partitioning().keys());
      return same
          ? table
          : table.withPartitioning(
              keys.isEmpty()
                  ? null
                  : new Partitioning(writing.transaction().provisionalId(), keys));
    } else if (step instanceof Alteration.Sort sort) {
      SortOrder order = sort.keys().isEmpty() ? null : new SortOrder(sort.keys());
      if (order != null) {
        // Only to bind the keys, so that a wrong one fails now and not at each insert.
        writing
            .runner()
            .describe(
                Query.parse(
                    "SELECT 1 FROM ("
                        + ScanSql.empty(table.columns())
                        + ") ORDER BY "
                        + order.sql()));
      }
      return table.withSortOrder(order);
    }
    Alteration.Option option = (Alteration.Option) step;
    new OptionWriter(writing).set(option.key(), option.value(), table);
    return table;
  }

  private Partitioning.Key key(Table table, Alteration.PartitionKey key) {
    Column column = table.column(key.column());
    Transform transform = key.transform();
    boolean ofTime = transform != Transform.IDENTITY && transform != Transform.BUCKET;
    if (ofTime && !transform.isCalendarPart() && writing.version() == FormatVersion.V1_0) {
      throw Kind.UNSUPPORTED.error(
          "The transform "
              + Names.fold(transform.name())
              + " needs DuckLake format 1.1, and this lake is 1.0. Use year, month, day and hour");
    }
    boolean fits =
        ofTime
            ? column.kind().isMoment()
                || (transform == Transform.HOUR && column.kind() == TypeKind.TIME)
            : !column.contains(kind -> kind == TypeKind.VARIANT || kind == TypeKind.GEOMETRY);
    if (!fits) {
      throw Kind.INVALID_STATEMENT.error(
          "A table cannot be partitioned by "
              + Names.fold(transform.name())
              + " of \""
              + column.name()
              + "\", which is "
              + column.sqlType());
    }
    return new Partitioning.Key(column.id(), transform, key.buckets());
  }
}
