package org.ducklakejdbc.query;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.sql.scan.ScanInputs;
import org.ducklakejdbc.storage.WorkFolder;
import org.ducklakejdbc.store.Downloads;
import org.ducklakejdbc.store.Glob;
import org.ducklakejdbc.store.RemoteStore;
import org.ducklakejdbc.store.Store;
import org.ducklakejdbc.store.Transfers;

/**
 * The private folder through which one statement reads and writes the user's remote files. It is
 * removed when the statement has ended and the engine has finished with its results.
 */
final class Staging {
  private record Wanted(Store.Entry file, boolean whole) {
    Wanted {
      whole = whole || file.size() <= Downloads.TAIL_BYTES;
    }
  }

  private static final Pattern NEEDS_HTTPFS =
      Pattern.compile("Missing Extension Error: File (.*) requires the extension httpfs");

  private final Workspace workspace;
  private final Map<String, List<Store.Entry>> listings = new HashMap<>();
  private final Map<Wanted, String> copies = new HashMap<>();
  private final Map<String, String> remotePaths = new LinkedHashMap<>();
  private final AtomicInteger holders = new AtomicInteger(1);
  private final WorkFolder folder;
  private int subfolders;

  Staging(Workspace workspace, Path parent) {
    this.folder = new WorkFolder(parent, "temp_directory");
    this.workspace = workspace;
  }

  RemoteStore store(String path) {
    workspace.confinement().refuse("Reaching a remote file");
    return workspace.lakes().stores().ofTyped(path);
  }

  /** The files of each pattern. A statement that asks twice gets the same answer. */
  List<List<Store.Entry>> find(List<String> patterns) {
    List<String> unknown =
        patterns.stream().filter(each -> !listings.containsKey(each)).distinct().toList();
    List<List<Store.Entry>> found =
        Transfers.map(unknown, each -> Glob.find(store(each), each), workspace::engine);
    for (int i = 0; i < unknown.size(); i++) {
      listings.put(unknown.get(i), found.get(i));
    }
    return patterns.stream().map(each -> requireNonNull(listings.get(each))).toList();
  }

  /** The paths of the local copies, in order. Unless whole, they hold only Parquet footers. */
  List<String> fetch(List<Store.Entry> files, boolean whole) {
    return fetch(files, whole, newFolder());
  }

  private List<String> fetch(List<Store.Entry> files, boolean whole, Path root) {
    Map<Wanted, Downloads.Job> jobs = new LinkedHashMap<>();
    for (Store.Entry file : files) {
      Wanted wanted = new Wanted(file, whole);
      if (!copies.containsKey(wanted) && !jobs.containsKey(wanted)) {
        // Numbered, so that no two collide and a pattern finds them in order.
        String name =
            String.format(
                Locale.ROOT, "%08d/%s", jobs.size(), LocalNames.withPartitions(file.path()));
        jobs.put(
            wanted,
            new Downloads.Job(store(file.path()), file, StoredPath.local(root + "/" + name)));
      }
    }
    if (whole) {
      Downloads.whole(List.copyOf(jobs.values()), workspace::engine);
    } else {
      Downloads.footers(List.copyOf(jobs.values()), workspace::engine);
    }
    jobs.forEach((wanted, job) -> copies.put(wanted, standFor(job.target(), wanted.file().path())));
    return files.stream().map(file -> requireNonNull(copies.get(new Wanted(file, whole)))).toList();
  }

  /** One path or pattern for the copies of some files. */
  String fetchAsPattern(List<Store.Entry> files, String pattern) {
    Path root = newFolder();
    copies.clear(); // Any earlier ones are outside the pattern.
    List<String> local = fetch(files, true, root);
    String ending = pattern.substring(pattern.replaceFirst("(\\.\\w+)+$", "").length());
    return local.size() == 1 ? local.get(0) : root + "/**/*" + ending;
  }

  /** A path at which the engine may write a file or a folder that is meant for a remote one. */
  Path placeFor(String remote) {
    Path place = newFolder().resolve(LocalNames.name(remote));
    place.resolveSibling("").toFile().mkdirs();
    standFor(place, remote);
    return place;
  }

  private String standFor(Path local, String remote) {
    remotePaths.put(local.toString(), LocalNames.withoutQuery(remote));
    return local.toString();
  }

  private Path newFolder() {
    return folder.open().resolve(Integer.toString(subfolders++));
  }

  /** A text with the user's paths in place of those of their copies. */
  String shown(String text) {
    String shown = text;
    for (Map.Entry<String, String> path : remotePaths.entrySet()) {
      shown = shown.replace(path.getKey(), path.getValue());
    }
    return shown;
  }

  LakeException explain(LakeException failure) {
    String message = shown(failure.getMessage());
    return withoutAdvice(
        message.equals(failure.getMessage()) ? failure : failure.kind().error(message));
  }

  /** For a remote path that has reached it, the engine advises an extension that is not needed. */
  static LakeException withoutAdvice(LakeException failure) {
    Matcher missed = NEEDS_HTTPFS.matcher(failure.getMessage());
    return missed.lookingAt()
        ? Kind.UNSUPPORTED.error(
            "The remote path "
                + LocalNames.withoutQuery(missed.group(1))
                + " cannot be used here. Give it to COPY, or directly to a function such as read_parquet, read_csv or read_json")
        : failure;
  }

  /** Keeps the folder until the engine has finished with the statement of these inputs. */
  void keepFor(ScanInputs inputs) {
    holders.incrementAndGet();
    inputs.whenDone(this::release);
  }

  void release() {
    if (holders.decrementAndGet() == 0) {
      folder.close();
    }
  }

  LakeException noFiles(String pattern) {
    return Kind.MISSING_FILE.error(
        "No files found that match the pattern \"" + store(pattern).shown(pattern) + "\"");
  }
}
