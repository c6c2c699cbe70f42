package org.ducklakejdbc.maintenance;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.metadata.ColumnHistory;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.catalog.CatalogLocation;
import org.ducklakejdbc.metadata.catalog.Upkeep;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.storage.OwnerMark;
import org.ducklakejdbc.storage.ParquetFooters;

/**
 * Looks for signs that another lake shares the data folder, whose files would all pass for orphans.
 */
final class OtherLakes {
  private static final Pattern DATA_FILE =
      Pattern.compile("ducklake-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.parquet");

  private final LakeView view;
  private final Path root;
  private final String mark;
  private final Set<Path> tableFolders;

  OtherLakes(LakeView view, Path root, Upkeep.Inventory inventory) {
    this.view = view;
    this.root = root;
    this.mark = OwnerMark.of(view.definitions());
    this.tableFolders =
        inventory.tableFolders().stream()
            .filter(path -> !StoredPath.isUrl(path))
            .map(LocalFiles::real)
            .collect(Collectors.toSet());
  }

  void refuse(Set<Path> files, List<Path> orphans) {
    Path own =
        view.catalog().settings().location() instanceof CatalogLocation.LocalFile local
            ? LocalFiles.real(local.file().toString())
            : root;
    Stream.concat(
            files.stream()
                .filter(
                    file ->
                        !file.equals(own)
                            && file.getFileName().toString().matches(".*\\.(ducklake|sqlite)")),
            orphans.stream().filter(this::isForeign))
        .findFirst()
        .ifPresent(
            sign -> {
              throw Kind.INVALID_STATEMENT.error(
                  "Orphaned files are not deleted, because "
                      + sign
                      + " suggests that another lake shares the data folder. If none does, move or remove that file");
            });
  }

  private boolean isForeign(Path file) {
    if (!DATA_FILE.matcher(file.getFileName().toString()).matches()) {
      return false;
    }
    try {
      return OwnerMark.read(file.toString())
          .map(owner -> !owner.equals(mark))
          .orElseGet(
              () ->
                  root.relativize(file).getNameCount() > 2
                      && (Stream.iterate(file, Objects::nonNull, Path::getParent)
                              .noneMatch(tableFolders::contains)
                          || hasForeignColumns(file)));
    } catch (LakeException cutShort) {
      return false;
    }
  }

  /** Two lakes may have tables of one name, whose files then share a folder. */
  private boolean hasForeignColumns(Path file) {
    List<Table> tables =
        view.definitions()
            .all(Table.class)
            .filter(
                table ->
                    !StoredPath.isUrl(view.folderOf(table))
                        && file.startsWith(LocalFiles.real(view.folderOf(table))))
            .toList();
    StoredFile stored = new StoredFile(new StoredPath(file.toString(), false), null, null, false);
    FileLayout.Field first =
        new ParquetFooters().layout(file.toString(), stored, -1).fields().get(0);
    return !tables.isEmpty()
        && tables.stream()
            .flatMap(table -> table.history().entries().stream())
            .map(ColumnHistory.Entry::column)
            .noneMatch(
                column ->
                    Objects.equals(first.id(), column.id()) && first.name().equals(column.name()));
  }
}
