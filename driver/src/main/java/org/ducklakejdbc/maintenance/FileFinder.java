package org.ducklakejdbc.maintenance;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.listing.EngineTexts;
import org.ducklakejdbc.metadata.DataFile;
import org.ducklakejdbc.metadata.DataFolder;
import org.ducklakejdbc.metadata.HivePaths;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.query.Workspace;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.store.Store;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the files that paths and globs name and that a table does not have yet, however they are
 * spelled.
 */
final class FileFinder {
  private static final Pattern GLOB = Pattern.compile("^~|[*?\\[]");

  private final LakeView view;
  private final Table table;
  private final Workspace workspace;
  private final DataFolder data;
  private final String realDataFolder;
  private final String tableFolder;

  FileFinder(LakeView view, Table table, Workspace workspace) {
    this.view = view;
    this.table = table;
    this.workspace = workspace;
    this.data = view.catalog().dataFolder();
    this.realDataFolder = Places.realFolder(data.path());
    this.tableFolder = view.folderOf(table);
  }

  List<Candidate> newFiles(List<String> patterns) {
    Map<String, Candidate> found = new LinkedHashMap<>();
    for (String pattern : patterns) {
      if (StoredPath.isUrl(pattern)) {
        for (Store.Entry file : expandRemote(pattern)) {
          found.computeIfAbsent(Places.real(file.path()), real -> candidate(real, file.size()));
        }
        continue;
      }
      for (String name : expand(pattern)) {
        workspace.engine(); // Throws once the call is cancelled.

        String real = Places.real(name);
        found.computeIfAbsent(real, absent -> localCandidate(name, real));
      }
    }
    Set<Long> sizes = found.values().stream().map(Candidate::size).collect(Collectors.toSet());
    Function<StoredFile, String> paths = view.pathsOf(table);
    for (DataFile file : view.files(table)) {
      Long size = file.stored().size();
      String path = paths.apply(file.stored());
      // Resolving links asks the disk, so it is kept for files that may be the same.
      String real = size == null || sizes.contains(size) ? Places.real(path) : path;
      Candidate known = found.get(real);
      if (known != null && hasRows(file)) {
        if (size != null && size != known.size()) {
          throw known.refusal("the table has it already, but it has been overwritten since");
        }
        found.remove(real);
      }
    }
    return List.copyOf(found.values());
  }

  private boolean hasRows(DataFile file) {
    RoaringBitmap deleted = view.deleted(table, file, workspace.engine());
    return deleted == null || deleted.getLongCardinality() < file.rowCount();
  }

  private List<Store.Entry> expandRemote(String pattern) {
    List<Store.Entry> files = view.storage().expand(pattern);
    if (files.isEmpty()) {
      throw Kind.MISSING_FILE.error("Cannot add " + pattern + ": no file matches it");
    }
    return files;
  }

  private List<String> expand(String pattern) {
    // A file's own name may look like a glob, and on Windows a glob is no valid path.
    if (!GLOB.matcher(pattern).find() || new File(pattern).exists()) {
      return List.of(StoredPath.local(pattern).toString());
    }
    List<String> names =
        EngineTexts.of(
                workspace.engine(), "FROM system.main.glob(" + Quote.text(pattern) + ") ORDER BY 1")
            .stream()
            .map(row -> row.get(0))
            .toList();
    if (names.isEmpty()) {
      throw Kind.MISSING_FILE.error("Cannot add " + pattern + ": no file matches it");
    }
    return names;
  }

  private Candidate localCandidate(String name, String real) {
    File file = new File(real);
    if (!file.isFile()) {
      throw file.isDirectory()
          ? Kind.INVALID_ARGUMENT.error(
              "Cannot add "
                  + name
                  + ": it is a folder. Name its files, as in "
                  + real
                  + "/**/*.parquet")
          : Kind.MISSING_FILE.error("Cannot add " + name + ": there is no such file");
    }
    // One spelling for each file, unless that would lose folders that hold values.
    String given = LocalFiles.slashed(Path.of(name).toAbsolutePath().normalize());
    String path =
        HivePaths.foldersOf(given).equals(HivePaths.foldersOf(real))
                || !Places.real(given).equals(real)
            ? real
            : given;
    return candidate(path, file.length());
  }

  private Candidate candidate(String path, long size) {
    if (!path.startsWith(realDataFolder)) {
      Candidate outside =
          new Candidate(path, new StoredPath(path, false), size, HivePaths.foldersOf(path));
      if (!data.resolve(outside.stored(), "").equals(path)) {
        throw outside.refusal(
            "it is in the lake's recorded data_path, which this connection overrides");
      }
      return outside;
    }
    // Spelled as the data path is, so that it moves with it and DuckDB takes it for no orphan.
    String below = path.substring(realDataFolder.length());
    String own = data.path() + below;
    StoredPath stored =
        own.startsWith(tableFolder)
            ? new StoredPath(own.substring(tableFolder.length()), true)
            : new StoredPath(data.stored() + below, false);
    return new Candidate(own, stored, size, HivePaths.foldersOf(below));
  }
}
