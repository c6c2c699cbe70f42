package org.ducklakejdbc.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.TableContents;
import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.metadata.catalog.TableState;
import org.ducklakejdbc.metadata.prune.Filter;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.ducklakejdbc.sql.scan.ScanPlan;
import org.roaringbitmap.RoaringBitmap;

/** A lake as a statement sees it: at one snapshot, with a transaction's own changes on top. */
public final class LakeView {

  private final Lake lake;
  private final Snapshot snapshot;
  private final Definitions definitions;
  private final Function<Table, TableState> committed;
  private final PendingRows pending;

  LakeView(
      Lake lake,
      Snapshot snapshot,
      Definitions definitions,
      Function<Table, TableState> committed,
      PendingRows pending) {
    this.lake = lake;
    this.snapshot = snapshot;
    this.definitions = definitions;
    this.committed = committed;
    this.pending = pending;
  }

  /** The same lake at another snapshot, without any changes on top. */
  public LakeView at(Snapshot other) {
    Catalog catalog = lake.catalog();
    return new LakeView(
        lake,
        other,
        catalog.definitions(other),
        table -> catalog.state(table, other),
        new PendingRows());
  }

  public Catalog catalog() {
    return lake.catalog();
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Definitions definitions() {
    return definitions;
  }

  public String folderOf(Table table) {
    return definitions.folderOf(table, lake.catalog().dataFolder());
  }

  /** Gives the complete paths of a table's files. */
  public Function<StoredFile, String> pathsOf(Table table) {
    String folder = folderOf(table);
    return file -> lake.catalog().dataFolder().resolve(file.path(), folder);
  }

  private TableContents committedContents(Table table) {
    return table.isCommitted() ? committed.apply(table).contents() : TableContents.EMPTY;
  }

  /** The engine reads the delete files that are not in memory yet. */
  public ScanPlan scan(Table table, Supplier<Filter> filter, Supplier<EngineConnection> engine) {
    TableContents contents = committedContents(table);
    List<DataFile> kept =
        contents.files().isEmpty()
            ? List.of()
            : committed.apply(table).pruner().select(table, filter.get());
    Function<StoredFile, String> paths = pathsOf(table);
    List<ScanPlan.File> files = new ArrayList<>(kept.size());
    for (List<DataFile> part : List.of(kept, pending.files(table.id()))) {
      for (DataFile file : part) {
        String path = paths.apply(file.stored());
        FileLayout layout = lake.footers().layout(path, file.stored(), file.rowCount());
        files.add(
            new ScanPlan.File(
                file,
                path,
                layout,
                lake.deleteFiles().of(file, paths, snapshot.id(), engine.get())));
      }
    }
    return new ScanPlan(table, snapshot.id(), files, contents.inlined());
  }

  /** The number of rows, unless a file holds later ones too, which only reading it would show. */
  public OptionalLong rowCount(Table table, EngineConnection engine) {
    TableContents contents = committedContents(table);
    Function<StoredFile, String> paths = pathsOf(table);
    long count = contents.inlinedRowCount();
    for (List<DataFile> part : List.of(contents.files(), pending.files(table.id()))) {
      for (DataFile file : part) {
        if (file.reachesBeyond(snapshot.id())) {
          return OptionalLong.empty();
        }
        RoaringBitmap deleted = lake.deleteFiles().of(file, paths, snapshot.id(), engine);
        count +=
            file.rowCount() - (deleted == null ? 0 : deleted.rangeCardinality(0, file.rowCount()));
      }
    }
    return OptionalLong.of(count);
  }

  public int fileCount(Table table) {
    return committedContents(table).files().size() + pending.files(table.id()).size();
  }
}
