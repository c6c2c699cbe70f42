package org.ducklakejdbc.cache;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.storage.LocalFiles;
import org.jspecify.annotations.Nullable;

/**
 * The copies that all of a user's processes share, with a folder for each remote file. Readers use
 * hard links of their own, so anyone may remove anything at any time, and nothing needs a lock.
 */
final class SharedFolder {
  private static final int RECOUNTS = 16;

  /** What a file is taken to cost beyond its bytes: half a block, and a folder. */
  private static final long OVERHEAD = 6144;

  private record Usage(File folder, long usedAt, long bytes) {}

  private final Path root;
  private final long limit;
  private volatile @Nullable UserPrincipal user;
  private long counted = -1;
  private long added;

  SharedFolder(Path directory, long limit) {
    this.root =
        directory.resolve(
            "ducklake-copies-" + System.getProperty("user.name").replaceAll("\\W", "_"));
    this.limit = limit;
  }

  private Path folderOf(String object) {
    try {
      claim();
    } catch (IOException failure) {
      throw Kind.IO.error(
          "Cannot keep a private cache in "
              + root
              + ": "
              + failure
              + ". Set cache_directory to another folder",
          failure);
    }
    return root.resolve(object);
  }

  /** Anyone may have put a link, or a folder of their own, in our place. */
  private void claim() throws IOException {
    if (user != null
        && Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)
        && Files.getOwner(root).equals(user)) {
      return;
    }
    if (Files.isSymbolicLink(root)) {
      throw new IOException("it is a link");
    }
    LocalFiles.createPrivateFolder(root);
    Path own = Files.createTempFile(root, null, null);
    UserPrincipal self = Files.getOwner(own);
    Files.delete(own);
    if (!Files.getOwner(root, LinkOption.NOFOLLOW_LINKS).equals(self)) {
      throw new IOException("it belongs to another user");
    }
    user = self;
  }

  List<String> names(String object) {
    return limit == 0
        ? List.of()
        : List.of(requireNonNullElse(folderOf(object).toFile().list(), new String[0]));
  }

  /** Gives a copy a second name, unless it has gone. */
  boolean link(String object, String name, Path own) {
    try {
      Files.createLink(own, folderOf(object).resolve(name));
      touch(object);
      return true;
    } catch (IOException | UnsupportedOperationException evicted) {
      return false;
    }
  }

  void touch(String object) {
    boolean unused = root.resolve(object).toFile().setLastModified(System.currentTimeMillis());
  }

  /** Makes a copy safe from a power cut, and returns whether it can be published. */
  boolean prepare(Path own, long size) {
    if (size + OVERHEAD > limit) {
      return false;
    }
    try (FileChannel file = FileChannel.open(own, StandardOpenOption.WRITE)) {
      file.force(true);
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  /** For one thread only, as is {@link #trim}. */
  void publish(String object, String name, Path own, long size) {
    try {
      claim();
      Files.createLink(Files.createDirectories(root.resolve(object)).resolve(name), own);
      added += size + OVERHEAD;
    } catch (IOException | UnsupportedOperationException notKept) {
      // Another process was first. At worst it is fetched again.
    }
  }

  void remove(String object, String name) {
    boolean unused = root.resolve(object).resolve(name).toFile().delete();
  }

  void remove(String object) {
    if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
      LocalFiles.discardTree(root.resolve(object));
    }
  }

  /** Removes the files that were used longest ago, with some room to spare. */
  void trim() {
    // Other processes add to the folder too, so our count is only trusted for a while.
    if (counted >= 0 && counted + added <= limit && added <= limit / RECOUNTS) {
      return;
    }
    List<Usage> all = new ArrayList<>();
    for (File folder :
        requireNonNullElse(
            root.toFile().listFiles((parent, name) -> name.matches("\\p{XDigit}{40}")),
            new File[0])) {
      File[] files = requireNonNullElse(folder.listFiles(), new File[0]);
      all.add(
          new Usage(
              folder,
              folder.lastModified(),
              Arrays.stream(files).mapToLong(file -> file.length() + OVERHEAD).sum()));
    }
    added = 0;
    counted = all.stream().mapToLong(Usage::bytes).sum();
    long target = counted > limit ? limit - limit / RECOUNTS : limit;
    all.sort(Comparator.comparingLong(Usage::usedAt));
    for (Iterator<Usage> oldest = all.iterator(); counted > target; ) {
      Usage next = oldest.next();
      LocalFiles.discardTree(next.folder.toPath());
      counted -= next.bytes;
    }
  }
}
