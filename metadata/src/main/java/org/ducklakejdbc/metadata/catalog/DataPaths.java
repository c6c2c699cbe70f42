package org.ducklakejdbc.metadata.catalog;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.ducklakejdbc.metadata.DataFolder;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;
import org.jspecify.annotations.Nullable;

/** Decides which folder holds a lake's files. */
final class DataPaths {
  private static final String DEFAULT_SUFFIX = ".files/";

  private DataPaths() {}

  /** The text that a new lake stores. */
  static String forNewLake(CatalogSettings settings) {
    if (settings.dataPath() != null) {
      return absolute(settings.dataPath());
    }
    if (settings.location() instanceof CatalogLocation.LocalFile local) {
      return asFolder(local.given() + DEFAULT_SUFFIX);
    }
    throw Kind.CANNOT_CONNECT.error(
        "There is no DuckLake in "
            + settings.location()
            + ". To create one, set data_path to the folder for its data files");
  }

  static DataFolder forExistingLake(
      CatalogSettings settings, @Nullable String stored, BooleanSupplier listsFiles) {
    String given = settings.dataPath();
    if (stored == null || (given != null && settings.overrideDataPath())) {
      String folder = absolute(forNewLake(settings));
      return new DataFolder(stored == null ? folder : asFolder(stored), folder);
    }
    String folder = resolve(asFolder(stored), settings.location());
    if (given != null
        && !absolute(given).equals(folder)
        && !asFolder(given).equals(asFolder(stored))) {
      throw Kind.CANNOT_CONNECT.error(
          "data_path is "
              + given
              + ", but the lake keeps its files in "
              + stored
              + ". Leave data_path out or, if the files have moved, set override_data_path=true");
    }
    if (!StoredPath.isUrl(folder)
        && isRelative(stored)
        && !Files.isDirectory(Path.of(folder))
        && listsFiles.getAsBoolean()) {
      throw Kind.CANNOT_CONNECT.error(
          "The lake's data path "
              + stored
              + " is relative, and "
              + folder
              + " does not exist. Set data_path to the folder with its files, and override_data_path=true");
    }
    return new DataFolder(asFolder(stored), folder);
  }

  /** A frozen lake that was written on some machine's disk has been published with its folder. */
  private static String besideCatalog(String stored, String catalog) {
    String folder = stored.replace('\\', '/').replaceFirst("^(\\./)+", "");
    boolean onlyItsName =
        folder.endsWith(DEFAULT_SUFFIX) || folder.matches("(?s)(/|~|\\w:/|(.*/)?\\.\\./).*");
    return catalog.substring(0, catalog.lastIndexOf('/') + 1)
        + (onlyItsName
            ? folder.substring(folder.lastIndexOf('/', folder.length() - 2) + 1)
            : folder);
  }

  private static String resolve(String stored, CatalogLocation location) {
    if (location.isFrozen() && !StoredPath.isUrl(stored)) {
      return besideCatalog(stored, ((CatalogLocation.LocalFile) location).given());
    }
    if (isRelative(stored)
        && stored.endsWith(DEFAULT_SUFFIX)
        && location instanceof CatalogLocation.LocalFile local) {
      Path name = Path.of(stored).getFileName();
      Path beside = local.file().resolveSibling(name);
      // The second test is for a catalog file that was renamed without its folder.
      if ((name + "/").equals(local.file().getFileName() + DEFAULT_SUFFIX)
          || Files.isDirectory(beside)) {
        return absolute(beside.toString());
      }
    }
    return absolute(stored);
  }

  private static boolean isRelative(String path) {
    return !StoredPath.isUrl(path) && !StoredPath.local(path).isAbsolute();
  }

  private static String absolute(String path) {
    return asFolder(
        StoredPath.isUrl(path)
            ? path
            : StoredPath.local(path).toAbsolutePath().normalize().toString());
  }

  private static String asFolder(String path) {
    String slashed = path.replace(File.separatorChar, '/');
    return slashed.endsWith("/") ? slashed : slashed + "/";
  }
}
