package org.ducklakejdbc.maintenance;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ducklakejdbc.lake.OwnFiles;
import org.ducklakejdbc.listing.TextTable;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.metadata.catalog.Upkeep;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.write.Writing;

/**
 * Deletes the files that no snapshot needs: those scheduled for deletion, and those that the
 * catalog never knew.
 */
final class Cleanup {
  static final List<String> COLUMNS = List.of("path");

  private final Writing writing;
  private final Catalog catalog;
  private final Instant olderThan;
  private final boolean dryRun;
  private final TextTable result;
  private final Map<String, Optional<Path>> found = new HashMap<>();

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
            new OtherLakes(writing.view(), root, inventory).refuse(files.keySet(), orphans);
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
      if (!StoredPath.isUrl(path)) {
        find(path)
            .ifPresentOrElse(real::add, () -> names.add(StoredPath.local(path).getFileName()));
      }
    }
    return file -> real.contains(file) || names.contains(file.getFileName());
  }

  private Optional<Path> find(String path) {
    checkWanted();
    return found.computeIfAbsent(
        path, key -> Optional.of(LocalFiles.real(key)).filter(Files::exists));
  }

  private void clean(Function<Upkeep.Inventory, Set<String>> cleaner) {
    Upkeep.Inventory unlocked = catalog.upkeep().inventory();
    if (dryRun) {
      Set<String> unused = cleaner.apply(unlocked);
    } else {
      // Writers need not wait while the file system is asked about the files that stay.
      unlocked.inUse().stream()
          .filter(path -> !StoredPath.isUrl(path))
          .forEach(
              path -> {
                Optional<Path> unused = find(path);
              });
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
