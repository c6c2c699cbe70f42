package org.ducklakejdbc.metadata.catalog;

import java.util.List;
import org.ducklakejdbc.metadata.ChangeToken;
import org.ducklakejdbc.metadata.ChangeToken.Action;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnDefault;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.Table;
import org.jspecify.annotations.Nullable;

/** Turns created and dropped objects into catalog rows. */
final class DefinitionWriter {
  private final Writes writes;
  private final NextSnapshot next;
  private final NetChanges changes;

  DefinitionWriter(Writes writes, NextSnapshot next, NetChanges changes) {
    this.writes = writes;
    this.next = next;
    this.changes = changes;
  }

  void write() {
    changes.dropped().forEach(object -> drop((Table) object));
    for (LakeObject object : changes.defined()) {
      if (object instanceof Schema schema) {
        create(schema);
      } else {
        create((Table) object);
      }
    }
  }

  private void drop(Table table) {
    for (String rows :
        List.of(
            "table",
            "column",
            "column_tag",
            "data_file",
            "delete_file",
            "partition_info",
            "sort_info")) {
      end(rows, "table_id", table.id());
    }
    end("tag", "object_id", table.id());
    next.record(ChangeToken.of(Action.DROPPED_TABLE, table.id()));
  }

  private void end(String rows, String idColumn, long id) {
    writes.execute(
        "UPDATE {"
            + rows
            + "} SET end_snapshot = ? WHERE end_snapshot IS NULL AND "
            + idColumn
            + " = ?",
        next.id(),
        id);
  }

  private void create(Schema schema) {
    Long parentId = schema.parentId() == null ? null : next.idOf(schema.parentId());
    writes.insert(
        CatalogTable.SCHEMA,
        next.idOf(schema.id()),
        schema.uuid(),
        next.id(),
        null,
        schema.name(),
        schema.path().text(),
        schema.path().relative(),
        parentId);
    recordCreated(Action.CREATED_SCHEMA, schema);
  }

  private void create(Table table) {
    long schemaId = next.idOf(table.schemaId());
    long id = next.idOf(table.id());
    writes.insert(
        CatalogTable.TABLE,
        id,
        table.uuid(),
        next.id(),
        null,
        schemaId,
        table.name(),
        table.path().text(),
        table.path().relative());
    table.columns().forEach(column -> create(id, column, null));
    writes.insert(CatalogTable.SCHEMA_VERSIONS, next.id(), next.schemaVersion(), id);
    recordCreated(Action.CREATED_TABLE, table);
  }

  private void create(long tableId, Column column, @Nullable Long parentId) {
    ColumnDefault value = column.defaultValue();
    String valueType =
        value != null && value.isExpression()
            ? "expression"
            : column.kind().isNested() ? "" : "literal";
    writes.insert(
        CatalogTable.COLUMN,
        column.id(),
        next.id(),
        null,
        tableId,
        column.id(),
        column.name(),
        column.type().catalogName(),
        column.initialDefault(),
        value == null ? "NULL" : value.text(),
        column.nullable(),
        parentId,
        valueType,
        "duckdb");
    column.children().forEach(child -> create(tableId, child, column.id()));
  }

  private void recordCreated(Action action, LakeObject object) {
    next.record(new ChangeToken(action, Quote.path(changes.after().pathOf(object))));
  }
}
