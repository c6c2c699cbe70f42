package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.NestedSql;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Schema;
import org.ducklakejdbc.metadata.TypeKind;
import org.jspecify.annotations.Nullable;

/** A catalog in a DuckDB file. */
final class DuckDbDialect implements Dialect {
  private final DuckDbFile file;
  private final String schema;

  DuckDbDialect(CatalogLocation.DuckDb location, @Nullable String schema, boolean readOnly) {
    this.file = DuckDbFile.acquire(location.file(), !readOnly);
    this.schema = requireNonNullElse(schema, Schema.MAIN);
  }

  @Override
  public Connection connect() throws SQLException {
    return file.connect();
  }

  @Override
  public String schema() {
    return Quote.path(List.of(DuckDbFile.DATABASE, schema));
  }

  @Override
  public String tableNames() {
    return "SELECT table_name AS name FROM duckdb_tables() WHERE database_name = %s AND lower(schema_name) = lower(%s)"
        .formatted(Quote.text(DuckDbFile.DATABASE), Quote.text(schema));
  }

  @Override
  public String beginRead() {
    return "BEGIN";
  }

  @Override
  public String beginWrite() {
    return "BEGIN";
  }

  @Override
  public void createSchema(CatalogConnection connection) throws SQLException {
    connection.execute("CREATE SCHEMA IF NOT EXISTS " + schema());
  }

  /** DuckDB scans faster than it looks many rows up, and its indexes slow every commit. */
  @Override
  public void createIndex(CatalogConnection connection, String table, String columns) {}

  @Override
  public String typeName(TypeKind kind) {
    return kind.sqlName();
  }

  @Override
  public String inlinedType(Column column) {
    return column.sqlType();
  }

  @Override
  public Object encodeInlined(Column column, String text) {
    return text;
  }

  @Override
  public String inlinedSource(List<Column> columns, String values) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> NestedSql.fromText("col" + (i + 3), columns.get(i)))
        .collect(joining(", ", "SELECT col0, col1, col2, ", " FROM (" + values + ")"));
  }

  @Override
  public String selectInlined(Column column) {
    // A cast to text misprints three powers of two.
    String exact =
        NestedSql.mapLeaves(
            Quote.name(column.name()),
            column,
            TypeKind.FLOAT64::equals,
            number -> "printf('%.17g', " + number + ")");
    return "CAST(" + NestedSql.variantsAsBytes(exact, column) + " AS VARCHAR)";
  }

  @Override
  public @Nullable String readInlined(ResultSet row, int index, Column column) throws SQLException {
    return row.getString(index);
  }

  @Override
  public boolean prefersLists() {
    return true;
  }

  @Override
  public boolean hasNestedTypes() {
    return true;
  }

  @Override
  public OptionalLong writeCount() {
    return OptionalLong.of(file.writeCount());
  }

  @Override
  public <T> T guard(boolean writing, Supplier<T> work) {
    return file.guard(writing, work);
  }

  @Override
  public Kind classify(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("No space left")
        ? Kind.DISK_FULL
        : Kind.IO;
  }

  @Override
  public void close() {
    file.release();
  }
}
