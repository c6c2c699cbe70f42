package org.ducklakejdbc.write;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.ducklakejdbc.lake.Transaction;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnHistory;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Relation;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.View;
import org.ducklakejdbc.query.NameLookup;
import org.ducklakejdbc.query.QueryRunner;
import org.ducklakejdbc.sql.Write;
import org.ducklakejdbc.sql.Write.IfExists;
import org.ducklakejdbc.sql.query.Query;

/** Carries out one statement that changes a lake. */
public final class LakeWriter {
  private final Transaction transaction;
  private final QueryRunner runner;

  public LakeWriter(Transaction transaction, QueryRunner runner) {
    this.transaction = transaction;
    this.runner = runner;
  }

  /** Returns the number of rows changed. */
  public long write(Write write) {
    if (write instanceof Write.Insert insert) {
      Table table = table(insert.table());
      return new DataFileWriter(transaction, runner)
          .append(table, InsertQuery.of(insert, table, runner));
    } else if (write instanceof Write.CreateTableAs create) {
      return createTableAs(create);
    } else if (write instanceof Write.CreateTable create) {
      createTable(
          create.name(),
          create.ifExists(),
          () -> new NewColumns(runner, version()).defined(create.columns()));
    } else {
      createSchema((Write.CreateSchema) write);
    }
    return 0;
  }

  /** The query that takes a statement's parameters, if there is one. */
  public Optional<Query> queryOf(Write write) {
    return write instanceof Write.Insert insert
        ? Optional.of(InsertQuery.of(insert, table(insert.table()), runner))
        : Optional.empty();
  }

  private FormatVersion version() {
    return transaction.view().catalog().version();
  }

  private NameLookup lookup() {
    return runner.workspace().lookup().orElseThrow();
  }

  private Table table(List<String> name) {
    Relation relation = lookup().relation(name).orElseThrow(() -> lookup().noSuchTable(name, ""));
    if (relation instanceof Table table) {
      return table;
    }
    throw Kind.INVALID_STATEMENT.error(
        relation.name() + " is a view, and only a table can be changed");
  }

  private void createSchema(Write.CreateSchema create) {
    NameLookup lookup = lookup();
    List<String> path =
        create.name().size() > 1 && Names.same(create.name().get(0), lookup.lakeName())
            ? create.name().subList(1, create.name().size())
            : create.name();
    String name = path.get(path.size() - 1);
    List<String> parentPath = path.subList(0, path.size() - 1);
    Schema parent =
        parentPath.isEmpty()
            ? null
            : lookup
                .definitions()
                .schema(parentPath)
                .orElseThrow(() -> lookup.noSuchSchema(parentPath));
    if (parent != null && version() == FormatVersion.V1_0) {
      throw Kind.UNSUPPORTED.error("Nested schemas need DuckLake format 1.1, and this lake is 1.0");
    }
    if (Set.of("information_schema", "pg_catalog", "temp", "system").contains(Names.fold(name))) {
      throw Kind.INVALID_STATEMENT.error(
          "The name " + name + " is reserved, and cannot be a schema's");
    }
    UUID uuid = Uuids.next();
    Schema schema =
        new Schema(
            transaction.provisionalId(),
            uuid,
            parent == null ? null : parent.id(),
            name,
            StoredPath.folderFor(name, uuid));
    if (lookup.definitions().namesake(schema).isEmpty()) {
      transaction.add(new Change.Define(schema));
    } else if (create.ifExists() != IfExists.SKIP) {
      throw Kind.ALREADY_EXISTS.error("Schema with name \"" + name + "\" already exists");
    }
  }

  private long createTableAs(Write.CreateTableAs create) {
    Query source = Query.parse(create.query());
    Optional<Table> table =
        newTable(
            create.name(),
            create.ifExists(),
            () ->
                new NewColumns(runner, version())
                    .like(runner.columnsOf(source), create.columnNames()));
    if (table.isEmpty()) {
      return 0;
    }
    // Written before the table is defined, because the query may read the one that it replaces.
    DataFileWriter writer = new DataFileWriter(transaction, runner);
    DataFileWriter.Written written =
        create.withData()
            ? writer.write(table.get(), InsertQuery.of(create.query(), table.get()))
            : null;
    define(table.get());
    return written == null ? 0 : writer.add(written);
  }

  private void createTable(List<String> name, IfExists ifExists, Supplier<List<Column>> columns) {
    newTable(name, ifExists, columns).ifPresent(this::define);
  }

  /** Nothing if the table exists and that is to be left so. */
  private Optional<Table> newTable(
      List<String> path, IfExists ifExists, Supplier<List<Column>> columns) {
    NameLookup lookup = lookup();
    List<String> qualifier = path.subList(0, path.size() - 1);
    String name = path.get(path.size() - 1);
    Schema schema = lookup.schemaForNew(qualifier);
    Relation existing = lookup.definitions().relation(schema, name).orElse(null);
    if (existing != null && ifExists == IfExists.SKIP) {
      return Optional.empty();
    }
    if (existing != null && (ifExists == IfExists.FAIL || existing instanceof View)) {
      throw Kind.ALREADY_EXISTS.error(
          (existing instanceof View ? "View" : "Table")
              + " with name \""
              + name
              + "\" already exists");
    }
    UUID uuid = Uuids.next();
    return Optional.of(
        new Table(
            transaction.provisionalId(),
            uuid,
            schema.id(),
            name,
            StoredPath.folderFor(name, uuid),
            columns.get(),
            ColumnHistory.NONE,
            null,
            Map.of(),
            Map.of()));
  }

  private void define(Table table) {
    lookup()
        .definitions()
        .namesake(table)
        .ifPresent(replaced -> transaction.add(new Change.Drop(replaced)));
    transaction.add(new Change.Define(table));
  }
}
