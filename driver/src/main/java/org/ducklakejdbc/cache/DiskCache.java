package org.ducklakejdbc.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.ducklakejdbc.storage.Footer;
import org.ducklakejdbc.storage.LocalFiles;
import org.ducklakejdbc.storage.WorkFolder;
import org.ducklakejdbc.store.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * The copies that one lake's connections are using, or have used lately, in a folder of their own.
 * Each is also offered to the shared folder, and looked for there. Safe for many threads.
 */
public final class DiskCache implements AutoCloseable {
  private static final long IDLE_SECONDS = 60;

  /** As they are in their files. Parsed, they take about eight times as much. */
  public static final long FOOTER_BYTES = 8 << 20;

  private final SharedFolder shared;
  private final WorkFolder work;
  private final long limit;
  private final Map<String, Map<String, Copy>> byObject = new HashMap<>();
  private final Set<Copy> idleOldestFirst = new LinkedHashSet<>();
  private final ScheduledThreadPoolExecutor background = Daemons.timer("ducklake-disk-cache");
  final ObjectNames names = new ObjectNames();
  final Cache<String, Footer> footers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(FOOTER_BYTES)
          .<String, Footer>weigher((object, footer) -> footer.length())
          .build();
  private long idleBytes;
  private long made;
  private boolean sweeps;

  public DiskCache(Path directory, long limit) {
    this.shared = new SharedFolder(directory, limit);
    this.work = new WorkFolder(directory, "cache_directory");
    this.limit = limit;
  }

  /** Where the engine reads copies, and writes files that are to be uploaded. */
  public WorkFolder workFolder() {
    return work;
  }

  synchronized List<String> namesInUse(String object) {
    return List.copyOf(byObject.getOrDefault(object, Map.of()).keySet());
  }

  Set<String> allNames(String object) {
    Set<String> all = new LinkedHashSet<>(namesInUse(object));
    all.addAll(shared.names(object));
    return all;
  }

  /** A copy that is complete or that someone is filling, for the caller to release. */
  synchronized @Nullable Copy take(String object, String name) {
    Copy copy = byObject.getOrDefault(object, Map.of()).get(name);
    // People empty their cache folders while programs run.
    if (copy != null && (!copy.isComplete() || copy.file.toFile().exists())) {
      if (copy.users++ == 0) {
        idleOldestFirst.remove(copy);
        idleBytes -= copy.size;
      }
      return copy;
    } else if (copy != null) {
      forget(copy);
    }
    Path own = newFile();
    if (limit == 0 || !shared.link(object, name, own)) {
      return null;
    }
    copy = register(new Copy(object, name, own));
    copy.size = own.toFile().length();
    copy.outcome.complete(true);
    return copy;
  }

  /** A copy whose file the caller must write, then {@link #complete} if it could, and release. */
  synchronized Copy create(String object, String name) {
    return register(new Copy(object, name, newFile()));
  }

  /** No name is used twice, so nothing that the engine remembers of a file can be stale. */
  private Path newFile() {
    return work.open().resolve(++made + ".copy");
  }

  private Copy register(Copy copy) {
    byObject.computeIfAbsent(copy.object, key -> new HashMap<>()).put(copy.name, copy);
    return copy;
  }

  /** Lets others read a copy, which makes those of some names useless. */
  void complete(Copy copy, List<String> replaced) {
    File file = copy.file.toFile();
    // The engine does not remember the footer of a file that changed in the last seconds.
    boolean unused = file.setLastModified(System.currentTimeMillis() - 60_000);
    synchronized (this) {
      copy.size = file.length();
      copy.users++;
    }
    copy.outcome.complete(true);
    if (copy.size >= limit) {
      release(List.of(copy));
    } else {
      background.execute(() -> publish(copy, replaced));
    }
  }

  private void publish(Copy copy, List<String> replaced) {
    if (shared.prepare(copy.file, copy.size)) {
      synchronized (this) {
        if (isCurrent(copy)) {
          shared.publish(copy.object, copy.name, copy.file, copy.size);
          replaced.forEach(name -> shared.remove(copy.object, name));
        }
      }
      shared.trim();
    }
    release(List.of(copy));
  }

  private boolean isCurrent(Copy copy) {
    return copy.equals(byObject.getOrDefault(copy.object, Map.of()).get(copy.name));
  }

  /** Gives up on a copy that could not be filled. */
  synchronized void abandon(Copy copy) {
    if (copy.outcome.complete(false)) {
      forget(copy);
    }
  }

  /** Forgets all copies of a file that has been removed or is damaged. */
  synchronized void evict(String object) {
    List.copyOf(byObject.getOrDefault(object, Map.of()).values()).forEach(this::forget);
    footers.invalidate(object);
    shared.remove(object);
  }

  synchronized void release(Collection<Copy> copies) {
    for (Copy copy : copies) {
      if (--copy.users > 0) {
        continue;
      }
      if (isCurrent(copy)) {
        copy.idleSince = System.nanoTime();
        idleOldestFirst.add(copy);
        idleBytes += copy.size;
      } else {
        LocalFiles.discard(copy.path);
      }
    }
    dropIdle();
  }

  private synchronized void dropIdle() {
    long stale = System.nanoTime() - TimeUnit.SECONDS.toNanos(IDLE_SECONDS);
    while (!idleOldestFirst.isEmpty()) {
      Copy oldest = idleOldestFirst.iterator().next();
      if (idleBytes <= limit && oldest.idleSince - stale > 0) {
        break;
      }
      shared.touch(oldest.object);
      forget(oldest);
    }
    if (!sweeps && !idleOldestFirst.isEmpty()) {
      sweeps = true;
      Future<?> unused = background.schedule(this::sweep, IDLE_SECONDS, TimeUnit.SECONDS);
    }
  }

  private synchronized void sweep() {
    sweeps = false;
    dropIdle();
  }

  /** Its file goes now or, if it is being read, with its last user. */
  private void forget(Copy copy) {
    byObject.computeIfPresent(
        copy.object,
        (key, copies) -> copies.remove(copy.name, copy) && copies.isEmpty() ? null : copies);
    if (idleOldestFirst.remove(copy)) {
      idleBytes -= copy.size;
      LocalFiles.discard(copy.path);
    }
  }

  /** Waits until what was fetched has been published. */
  @Override
  public void close() {
    background.shutdown();
    try (work) {
      background.awaitTermination(30, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
