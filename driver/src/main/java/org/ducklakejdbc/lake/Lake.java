package org.ducklakejdbc.lake;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.metadata.change.Commit;
import org.ducklakejdbc.storage.EncryptedPages;
import org.ducklakejdbc.storage.ParquetFooters;

/** An open lake: its catalog, and what is known of its files. Safe for many threads. */
public final class Lake {
  private final Catalog catalog;
  private final ReadWriteLock commits = new ReentrantReadWriteLock();
  private final ParquetFooters footers = new ParquetFooters();
  private final EncryptedPages pages = new EncryptedPages();
  private final DeleteFiles deleteFiles = new DeleteFiles(footers, pages);

  private final FileSpace space;

  Lake(Catalog catalog, FileSpace space) {
    this.catalog = catalog;
    this.space = space;
  }

  FileSpace space() {
    return space;
  }

  void close() {
    catalog.close();
  }

  public Catalog catalog() {
    return catalog;
  }

  Optional<Snapshot> commit(Commit commit) {
    commits.readLock().lock();
    try {
      return catalog.commit(commit);
    } finally {
      commits.readLock().unlock();
    }
  }

  /**
   * Runs work while no other thread commits through this lake. The check may throw to end the wait.
   */
  public <T> T withoutOtherCommits(Supplier<T> work, Runnable check) {
    try {
      while (!commits.writeLock().tryLock(50, TimeUnit.MILLISECONDS)) {
        check.run();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw Kind.CANCELLED.error(
          "The thread was interrupted while it waited for other writers", interrupted);
    }
    try {
      return work.get();
    } finally {
      commits.writeLock().unlock();
    }
  }

  ParquetFooters footers() {
    return footers;
  }

  EncryptedPages pages() {
    return pages;
  }

  DeleteFiles deleteFiles() {
    return deleteFiles;
  }
}
