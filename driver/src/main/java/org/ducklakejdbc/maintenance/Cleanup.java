package org.ducklakejdbc.maintenance;

import org.ducklakejdbc.metadata.ColumnHistory;
import org.ducklakejdbc.sql.scan.FileLayout;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.storage.ParquetFooters;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.Table;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ducklakejdbc.lake.OwnFiles;
import org.ducklakejdbc.listing.TextTable;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.metadata.catalog.CatalogLocation;
import org.ducklakejdbc.metadata.catalog.Upkeep;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.write.Writing;

/**
 * Deletes the files that no snapshot needs: those scheduled for deletion, and those that the
 * catalog never knew.
 */
final class Cleanup {
  static final List<String> COLUMNS = List.of("path");

  private static final Pattern LAKE_FILE =
      Pattern.compile(
          "ducklake-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(-delete)?\\.parquet");

  private final Writing writing;
  private final Catalog catalog;
  private final Instant olderThan;
  private final boolean dryRun;
  private final TextTable result;

  Cleanup(Writing writing, Instant olderThan, boolean dryRun, TextTable result) {
    this.writing = writing;
    this.catalog = writing.view().catalog();
    this.olderThan = olderThan;
    this.dryRun = dryRun;
    this.result = result;
  }

  /** Another copy of the catalog may use the folder that this connection was pointed at. */
  static boolean isOverridden(Catalog catalog) {
    return catalog.settings().overrideDataPath()
        && catalog.settings().dataPath() != null
        && !LocalFiles.real(catalog.dataFolder().stored())
            .equals(LocalFiles.real(catalog.dataFolder().path()));
  }

  /**
   * A scheduled file that is in use again, or outside the data folder, only leaves the schedule.
   */
  void scheduledFiles() {
    Path root = LocalFiles.real(catalog.dataFolder().path());
    clean(
        inventory -> {
          Predicate<Path> isNeeded = among(inventory.inUse());
          Set<String> due = new LinkedHashSet<>(inventory.scheduled().keySet());
          due.removeIf(
              path -> !requireNonNull(inventory.scheduled().get(path)).isBefore(olderThan));
          due.stream()
              .filter(
                  path ->
                      LocalFiles.real(path).startsWith(root)
                          && !isNeeded.test(LocalFiles.real(path)))
              .forEach(this::delete);
          return due;
        });
  }

  void orphanedFiles() {
    if (isOverridden(catalog)) {
      throw Kind.INVALID_STATEMENT.error(
          "Orphaned files cannot be deleted while data_path is overridden, because that folder may hold another lake's files");
    }
    String folder = catalog.dataFolder().path();
    Path root = LocalFiles.real(folder);
    // Listed before the lock is taken, so that writers wait only for the deletions.
    Map<Path, Instant> files = LocalFiles.list(root, this::checkWanted);
    clean(
        inventory -> {
          Predicate<Path> isKnown =
              among(inventory.inUse()).or(among(inventory.scheduled().keySet()));
          List<Path> orphans =
              files.keySet().stream()
                  .filter(
                      file ->
                          file.toString().endsWith(".parquet")
                              || file.toString().endsWith("-delete.puffin"))
                  .filter(
                      file ->
                          !isKnown.test(file) && !OwnFiles.isClaimed(file.getFileName().toString()))
                  .toList();
          List<Path> old =
              orphans.stream()
                  .filter(file -> requireNonNull(files.get(file)).isBefore(olderThan))
                  .toList();
          if (!old.isEmpty()) {
            checkOnlyLake(root, files.keySet(), orphans, inventory);
          }
          old.forEach(
              file ->
                  delete(
                      folder + root.relativize(file).toString().replace(File.separatorChar, '/')));
          return Set.of();
        });
  }

  /**
   * Paths are compared as the file system resolves them. One that leads nowhere from here protects
   * its namesakes.
   */
  private Predicate<Path> among(Set<String> paths) {
    Set<Path> real = new HashSet<>();
    Set<Path> names = new HashSet<>();
    for (String path : paths) {
      checkWanted();
      Path file = StoredPath.isUrl(path) ? null : LocalFiles.real(path);
      if (file != null) {
        (Files.exists(file) ? real : names).add(Files.exists(file) ? file : file.getFileName());
      }
    }
    return file -> real.contains(file) || names.contains(file.getFileName());
  }

  private void checkOnlyLake(
      Path root, Set<Path> files, List<Path> orphans, Upkeep.Inventory inventory) {
    Path own =
        catalog.settings().location() instanceof CatalogLocation.LocalFile local
            ? LocalFiles.real(local.file().toString())
            : root;
    Set<Path> folders =
        inventory.tableFolders().stream()
            .filter(path -> !StoredPath.isUrl(path))
            .map(LocalFiles::real)
            .collect(Collectors.toSet());
    Stream.concat(
            files.stream()
                .filter(
                    file ->
                        !file.equals(own)
                            && file.getFileName().toString().matches(".*\\.(ducklake|sqlite)")),
            orphans.stream()
                .filter(
                    file ->
                        LAKE_FILE.matcher(file.getFileName().toString()).matches()
                            && root.relativize(file).getNameCount() > 2
                            && (Stream.iterate(file, Objects::nonNull, Path::getParent).noneMatch(folders::contains) || hasForeignColumns(file))))
        .findFirst()
        .ifPresent(
            sign -> {
              throw Kind.INVALID_STATEMENT.error(
                  "Orphaned files are not deleted, because "
                      + sign
                      + " suggests that another lake shares the data folder. If none does, move or remove that file");
            });
  }

  /** Two lakes may have tables of one name, whose files then share a folder. */
  private boolean hasForeignColumns(Path file) {
    LakeView view = writing.view();
    List<Table> tables = view.definitions().all(Table.class).filter(table -> !StoredPath.isUrl(view.folderOf(table)) && file.startsWith(LocalFiles.real(view.folderOf(table)))).toList();
    if (tables.isEmpty() || file.toString().endsWith("-delete.parquet")) {
      return false;
    }
    try {
      StoredFile stored = new StoredFile(new StoredPath(file.toString(), false), null, null, false);
      FileLayout.Field first = new ParquetFooters().layout(file.toString(), stored, -1).fields().get(0);
      return tables.stream().flatMap(table -> table.history().entries().stream()).map(ColumnHistory.Entry::column)
          .noneMatch(column -> Objects.equals(first.id(), column.id()) && first.name().equals(column.name()));
    } catch (LakeException cutShort) {
      return false;
    }
  }

  private void clean(Function<Upkeep.Inventory, Set<String>> cleaner) {
    if (dryRun) {
      Set<String> unused = cleaner.apply(catalog.upkeep().inventory());
    } else {
      catalog.upkeep().clean(cleaner);
    }
  }

  private void delete(String path) {
    checkWanted();
    if (!dryRun) {
      LocalFiles.delete(path);
    }
    result.add(path);
  }

  private void checkWanted() {
    writing.runner().workspace().engine();
  }
}
