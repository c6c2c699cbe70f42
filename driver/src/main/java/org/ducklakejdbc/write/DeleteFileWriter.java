package org.ducklakejdbc.write;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.LongFunction;
import org.ducklakejdbc.engine.Loans;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.change.Deletion.NewDeleteFile;
import org.ducklakejdbc.query.Workspace;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.ducklakejdbc.storage.DeletionVectors;
import org.ducklakejdbc.storage.LocalFiles;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The delete file that a commit gives one data file. It is durable once it has been asked for. */
final class DeleteFileWriter implements LongFunction<NewDeleteFile> {
  private static final String FIELD_IDS = "file_path: 2147483646, pos: 2147483645";

  private final LakeView view;
  private final Workspace workspace;
  private final Table table;
  private final DataFile file;
  private final RoaringBitmap added;
  private final RoaringBitmap all;
  private final boolean asVector;

  /**
   * A Parquet delete file takes over the entries of the one before it, each with its snapshot. A
   * vector has no room for snapshots, so it leaves the earlier one to serve the past.
   */
  private final boolean spansSnapshots;

  private @Nullable NewDeleteFile written;
  private @Nullable String path;
  private long writtenFor;

  /** {@code all} has the added positions and those of the file's delete files. */
  DeleteFileWriter(
      Writing writing, Table table, DataFile file, RoaringBitmap added, RoaringBitmap all) {
    writing.checkWritable();
    this.view = writing.view();
    this.workspace = writing.runner().workspace();
    this.table = table;
    this.file = file;
    this.added = added;
    this.all = all;
    this.asVector = writing.transaction().options().flag("write_deletion_vectors", table, false);
    this.spansSnapshots =
        !asVector && file.deleteFiles().size() == 1 && !file.deleteFiles().get(0).isVector();
  }

  @Override
  public NewDeleteFile apply(long snapshotId) {
    if (written == null || (spansSnapshots && writtenFor != snapshotId)) {
      discard();
      String name = "ducklake-" + Uuids.next() + "-delete." + (asVector ? "puffin" : "parquet");
      LocalFiles.createFolder(view.folderOf(table));
      path = view.folderOf(table) + name;
      written = asVector ? writeVector(path, name) : writeParquet(path, name, snapshotId);
      writtenFor = snapshotId;
      LocalFiles.sync(paths());
    }
    return requireNonNull(written);
  }

  List<String> paths() {
    return path == null ? List.of() : List.of(path);
  }

  void discard() {
    paths().forEach(LocalFiles::discard);
    path = null;
    written = null;
  }

  private NewDeleteFile writeVector(String to, String name) {
    byte[] bytes = DeletionVectors.encode(all);
    LocalFiles.write(to, bytes);
    return new NewDeleteFile(
        new StoredFile(new StoredPath(name, true), (long) bytes.length, 0L, false),
        all.getLongCardinality(),
        null,
        true,
        false);
  }

  private NewDeleteFile writeParquet(String to, String name, long snapshotId) {
    RoaringBitmap positions = spansSnapshots ? added : all;
    try (Loans loans = workspace.newLoans()) {
      String isLive =
          Loans.isLive(Long.toString(loans.lendDeletes(List.of(positions))), "0", "pos");
      String range =
          " FROM range("
              + positions.first()
              + ", "
              + (positions.last() + 1L)
              + ") r(pos) WHERE NOT "
              + isLive;
      String entries =
          spansSnapshots
              ? "("
                  + view.deleteEntries(table, file.deleteFiles().get(0))
                  + " UNION ALL SELECT pos, "
                  + snapshotId
                  + range
                  + ") e(pos, "
                  + FileLayout.SNAPSHOT_ID_COLUMN
                  + ") ORDER BY pos"
              : "(SELECT pos" + range + ") ORDER BY pos";
      String copy =
          "COPY (SELECT "
              + Quote.text(view.pathsOf(table).apply(file.stored()))
              + " AS file_path, * FROM "
              + entries
              + ") TO "
              + Quote.text(to)
              + " (FORMAT parquet, RETURN_STATS, USE_TMP_FILE false, FIELD_IDS {"
              + FIELD_IDS
              + (spansSnapshots
                  ? ", " + FileLayout.SNAPSHOT_ID_COLUMN + ": " + FileLayout.SNAPSHOT_ID_FIELD
                  : "")
              + "})";
      try (Rows rows = workspace.engine().query(copy, List.of())) {
        rows.next();
        WriteReport report = new WriteReport(rows);
        return new NewDeleteFile(
            report.stored(name), report.rowCount(), report.rowGroupCount(), false, spansSnapshots);
      }
    }
  }
}
