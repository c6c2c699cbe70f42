package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;

/** Every data and delete file that a catalog names, whichever snapshots see it. */
final class StoredFiles {
  /** A file, with its path from the data folder unless that is complete. */
  record Row(long id, long dataFileId, long tableId, long begin, long end, StoredPath path) {}

  private final CatalogConnection connection;
  private final Map<Long, StoredPath> folders = new HashMap<>();

  StoredFiles(CatalogConnection connection) throws SQLException {
    this.connection = connection;
    connection.forEach(
        "SELECT table_id, t.path, t.path_is_relative, s.path, s.path_is_relative FROM {table} t JOIN {schema} s ON s.schema_id = t.schema_id ORDER BY t.begin_snapshot",
        row -> folders.put(row.number(), row.path().under(row.path())));
  }

  /** By table id. */
  Map<Long, StoredPath> folders() {
    return folders;
  }

  void forEachDataFile(Consumer<Row> action) throws SQLException {
    forEach("data_file", action);
  }

  void forEachDeleteFile(Consumer<Row> action) throws SQLException {
    forEach("delete_file", action);
  }

  private void forEach(String rows, Consumer<Row> action) throws SQLException {
    connection.forEach(
        "SELECT "
            + rows
            + "_id, data_file_id, table_id, begin_snapshot, end_snapshot, path, path_is_relative FROM {"
            + rows
            + "}",
        row -> {
          Row file =
              new Row(
                  row.number(), row.number(), row.number(), row.number(), row.end(), row.path());
          StoredPath folder = folders.get(file.tableId);
          if (folder == null) {
            throw Kind.CORRUPT.error(
                "The catalog has the file "
                    + file.path.text()
                    + " but not its table or schema, so its path is unknown");
          }
          action.accept(
              new Row(
                  file.id,
                  file.dataFileId,
                  file.tableId,
                  file.begin,
                  file.end,
                  file.path.under(folder)));
        });
  }
}
