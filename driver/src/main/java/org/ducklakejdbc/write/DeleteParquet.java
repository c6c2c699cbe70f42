package org.ducklakejdbc.write;

import java.util.List;
import java.util.SortedMap;
import org.ducklakejdbc.engine.EngineErrors;
import org.ducklakejdbc.engine.Loans;
import org.ducklakejdbc.lake.Delivery;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.change.Deletion.NewDeleteFile;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.scan.DeletedRows;
import org.ducklakejdbc.storage.LocalFiles;
import org.roaringbitmap.RoaringBitmap;

/** A Parquet delete file that is about to be written for a data file. */
public record DeleteParquet(Writing writing, Table table, StoredFile dataFile, String name) {
  private static final String FIELD_IDS = "file_path: 2147483646, pos: 2147483645";

  public static DeleteParquet of(Writing writing, Table table, StoredFile dataFile) {
    return new DeleteParquet(writing, table, dataFile, writing.newFileName() + "-delete.parquet");
  }

  public String path() {
    return writing.view().folderOf(table) + name;
  }

  /** A query for the positions in a bitmap that is not empty. */
  static String positions(RoaringBitmap positions, Loans loans) {
    return "SELECT pos FROM range("
        + positions.first()
        + ", "
        + (positions.last() + 1L)
        + ") r(pos) WHERE NOT "
        + Loans.isLive(Long.toString(loans.lendDeletes(List.of(positions))), "0", "pos");
  }

  /** Writes positions, each with the snapshot that deleted it. */
  public NewDeleteFile write(SortedMap<Long, RoaringBitmap> bySnapshot) {
    DeletedRows rows = new DeletedRows();
    rows.add(0, bySnapshot);
    try (Loans loans = writing.runner().workspace().newLoans()) {
      String all = positions(RoaringBitmap.or(bySnapshot.values().iterator()), loans);
      return write(
          "SELECT pos, "
              + DeletedRows.SNAPSHOT
              + " FROM ("
              + all
              + ")"
              + rows.join(
                  "0",
                  "pos",
                  (width, cells) -> Loans.rows(Long.toString(loans.lendRows(width, cells)))),
          true);
    }
  }

  /** The query gives positions and, if asked, their snapshots. */
  NewDeleteFile write(String entries, boolean withSnapshots) {
    Column snapshot = Column.SNAPSHOT_ID;
    Delivery delivery = writing.storage().delivery(writing.view().folderOf(table));
    String draft = delivery.draftFolder() + name;
    String copy =
        "COPY (SELECT "
            + Quote.text(writing.view().pathsOf(table).apply(dataFile))
            + " AS file_path, * FROM ("
            + entries
            + ") e(pos"
            + (withSnapshots ? ", " + snapshot.name() : "")
            + ") ORDER BY pos) TO "
            + Quote.text(draft)
            + " (FORMAT parquet, RETURN_STATS, USE_TMP_FILE false, FIELD_IDS {"
            + FIELD_IDS
            + (withSnapshots ? ", " + snapshot.name() + ": " + snapshot.id() : "")
            + "})";
    try (Rows rows = writing.runner().workspace().engine().query(copy, List.of())) {
      rows.next();
      WriteReport report = new WriteReport(rows);
      return new NewDeleteFile(
          delivery.deliver(List.of(report.draft(name))).get(0),
          report.rowCount(),
          report.rowGroupCount(),
          false,
          withSnapshots);
    } catch (LakeException failure) {
      LocalFiles.discard(draft);
      // The engine quotes its SQL, which may hold a key.
      throw EngineErrors.withoutExcerpt(failure);
    }
  }
}
