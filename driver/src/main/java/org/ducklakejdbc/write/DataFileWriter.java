package org.ducklakejdbc.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.lake.Transaction;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.LakeOptions;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.query.QueryRunner;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.storage.LocalFiles;

/** Has the engine write a query's rows as a table's Parquet files. */
final class DataFileWriter {
  private static final long DEFAULT_FILE_SIZE = 512L << 20;
  private static final String NULL_ERROR = "NOT NULL constraint failed: ";

  /**
   * A COPY that rolls files over mixes the row groups of its threads. This leaves it one thread.
   */
  private static final String IN_ORDER = " QUALIFY row_number() OVER () > 0";

  /** The lake's options, and COPY's for the same. */
  private static final Map<String, String> COPY_OPTIONS =
      Map.of(
          "parquet_compression", "COMPRESSION",
          "parquet_compression_level", "COMPRESSION_LEVEL",
          "parquet_row_group_size", "ROW_GROUP_SIZE",
          "parquet_row_group_size_bytes", "ROW_GROUP_SIZE_BYTES",
          "parquet_version", "PARQUET_VERSION");

  /** Files that no transaction knows of yet. */
  record Written(Change.Append change, List<String> paths) {}

  private final Transaction transaction;
  private final QueryRunner runner;

  DataFileWriter(Transaction transaction, QueryRunner runner) {
    this.transaction = transaction;
    this.runner = runner;
  }

  long append(Table table, Query rows) {
    return add(write(table, rows));
  }

  /** Returns the number of rows. */
  long add(Written written) {
    if (!written.paths.isEmpty()) {
      transaction.add(written.change, written.paths);
    }
    return written.change.files().stream().mapToLong(NewFile::rowCount).sum();
  }

  /**
   * The query gives the table's columns, with their names and types. If it fails, no file stays.
   */
  Written write(Table table, Query rows) {
    LakeView view = transaction.view();
    if (view.catalog().encrypted()) {
      throw Kind.UNSUPPORTED.error(
          "The lake is encrypted, and this driver cannot write to encrypted lakes");
    }
    String folder = view.folderOf(table);
    // The engine counts the files in the UUID's last digit, so they can be found if it fails.
    String uuid = Uuids.next().toString();
    String prefix = "ducklake-" + uuid.substring(0, uuid.length() - 1);
    String options = options(table, view.catalog().options(), prefix);
    String columns =
        table.columns().stream().map(column -> stored(table, column)).collect(joining(", "));
    LocalFiles.createFolder(folder);
    List<NewFile> files = new ArrayList<>();
    List<String> paths = new ArrayList<>();
    try (Rows report =
        runner.rowsInside(
            rows,
            sql ->
                "COPY (SELECT "
                    + columns
                    + " FROM ("
                    + sql
                    + ")"
                    + (rows.isOrdered() ? IN_ORDER : "")
                    + ") TO "
                    + Quote.text(folder)
                    + " ("
                    + options
                    + ")")) {
      while (report.next()) {
        NewFile file = WriteReport.read(report, table, folder);
        if (file.rowCount() > 0) {
          files.add(file);
          paths.add(view.pathsOf(table).apply(file.stored()));
        } else {
          LocalFiles.discard(view.pathsOf(table).apply(file.stored()));
        }
      }
    } catch (LakeException failure) {
      LocalFiles.discardAll(folder, prefix);
      int nullError =
          failure.kind() == Kind.INVALID_DATA ? failure.getMessage().indexOf(NULL_ERROR) : -1;
      throw nullError < 0
          ? failure
          : Kind.NULL_NOT_ALLOWED.error(failure.getMessage().substring(nullError));
    }
    return new Written(new Change.Append(table.id(), files), paths);
  }

  private static String stored(Table table, Column column) {
    String name = Quote.name(column.name());
    String value =
        column.nullable()
            ? name
            : "coalesce("
                + name
                + ", error("
                + Quote.text(NULL_ERROR + table.name() + "." + column.name())
                + "))";
    Predicate<TypeKind> isHuge = kind -> kind == TypeKind.INT128 || kind == TypeKind.UINT128;
    if (column.contains(isHuge)) {
      // The engine would write a DOUBLE, and lose digits.
      value =
          "CAST("
              + value
              + " AS "
              + column.sqlType(
                  Quote::name, leaf -> isHuge.test(leaf.kind()) ? "DECIMAL(38,0)" : leaf.sqlName())
              + ")";
    }
    return value + " AS " + name;
  }

  private static String options(Table table, LakeOptions options, String prefix) {
    StringJoiner sql = new StringJoiner(", ");
    sql.add("FORMAT parquet, RETURN_STATS, OVERWRITE_OR_IGNORE");
    sql.add("FILENAME_PATTERN " + Quote.text(prefix + "{i}"));
    sql.add("FIELD_IDS " + fieldIds(table.columns(), ""));
    sql.add(
        "FILE_SIZE_BYTES " + options.number("target_file_size", table).orElse(DEFAULT_FILE_SIZE));
    COPY_OPTIONS.forEach(
        (key, option) ->
            options
                .forTable(key, table)
                .ifPresent(
                    value ->
                        sql.add(
                            option + " " + (value.matches("-?\\d+") ? value : Quote.text(value)))));
    return sql.toString();
  }

  private static String fieldIds(List<Column> columns, String own) {
    return columns.stream()
        .map(
            column ->
                Quote.text(column.name())
                    + ": "
                    + (column.children().isEmpty()
                        ? column.id()
                        : fieldIds(
                            column.children(), "'__duckdb_field_id': " + column.id() + ", ")))
        .collect(joining(", ", "{" + own, "}"));
  }
}
