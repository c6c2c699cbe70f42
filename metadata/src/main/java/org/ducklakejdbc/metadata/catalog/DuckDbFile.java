package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;

/**
 * A DuckDB catalog file, opened once in this JVM however many lakes use it, because file locks do
 * not guard against one's own process.
 */
final class DuckDbFile {
  static final String DATABASE = "__ducklake_catalog";

  private static final Map<Path, DuckDbFile> OPEN = new HashMap<>();

  private final Path file;
  private final DuckDBConnection root;
  private final ReadWriteLock attachment = new ReentrantReadWriteLock();
  private final Lock writer = new ReentrantLock(true);
  private final AtomicLong writeCount = new AtomicLong();
  private boolean writable;
  private int users;

  private DuckDbFile(Path file, DuckDBConnection root) {
    this.file = file;
    this.root = root;
  }

  static DuckDbFile acquire(Path path, boolean writable) {
    synchronized (OPEN) {
      try {
        Path file =
            Files.exists(path)
                ? path.toRealPath()
                : requireNonNull(path.getParent()).toRealPath().resolve(path.getFileName());
        DuckDbFile shared = OPEN.get(file);
        if (shared == null) {
          shared = open(file, writable);
          OPEN.put(file, shared);
        } else if (writable && !shared.writable) {
          shared.reattachWritable();
        }
        shared.users++;
        return shared;
      } catch (SQLException | IOException failure) {
        throw cannotOpen(path, failure);
      }
    }
  }

  private static DuckDbFile open(Path file, boolean writable) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    // Catalog queries are small, and handing them to other threads costs more than it saves.
    settings.setProperty("threads", "1");
    DuckDbFile opened =
        new DuckDbFile(file, DuckDBConnection.newConnection("jdbc:duckdb:", false, null, settings));
    try {
      opened.run("SET GLOBAL TimeZone = 'UTC'");
      opened.attach(writable);
      return opened;
    } catch (SQLException failure) {
      opened.root.close();
      throw failure;
    }
  }

  private void attach(boolean asWritable) throws SQLException {
    // Only a new file takes the storage version; without it, DuckDB 1.5 could not open the file.
    String option =
        !asWritable ? ", READ_ONLY" : Files.exists(file) ? "" : ", STORAGE_VERSION 'v1.5.0'";
    run(
        "ATTACH "
            + Quote.text(file.toString())
            + " AS "
            + DATABASE
            + " (TYPE duckdb"
            + option
            + ")");
    writable = asWritable;
  }

  private void reattachWritable() throws SQLException {
    attachment.writeLock().lock();
    try {
      run("DETACH " + DATABASE);
      try {
        attach(true);
      } catch (SQLException failure) {
        attach(false);
        throw failure;
      }
    } finally {
      // Another process may have written while the file was detached.
      writeCount.incrementAndGet();
      attachment.writeLock().unlock();
    }
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = root.createStatement()) {
      statement.execute(sql);
    }
  }

  private static LakeException cannotOpen(Path file, Exception failure) {
    String reason = String.valueOf(failure.getMessage());
    // The last is how Windows reports a file in use.
    if (Stream.of(
            "Could not set lock", "already attached", "handle conflict", "File is already open")
        .anyMatch(reason::contains)) {
      return Kind.LOCKED.error(
          "The catalog "
              + file
              + " is locked, because a DuckDB file admits one process at a time. To share a lake,"
              + " use a SQLite catalog (jdbc:ducklake:sqlite:) or PostgreSQL. "
              + reason,
          failure);
    }
    if (reason.contains("not a valid DuckDB database")) {
      return Kind.CANNOT_CONNECT.error(
          file
              + " is not a DuckLake catalog: it is not a DuckDB database. If it is a SQLite one, start the URL with jdbc:ducklake:sqlite:",
          failure);
    }
    return Kind.CANNOT_CONNECT.error("Cannot open the catalog " + file + ": " + reason, failure);
  }

  Connection connect() throws SQLException {
    return root.duplicate();
  }

  long writeCount() {
    return writeCount.get();
  }

  <T> T guard(boolean writing, Supplier<T> work) {
    attachment.readLock().lock();
    try {
      return writing ? write(work) : work.get();
    } finally {
      attachment.readLock().unlock();
    }
  }

  private <T> T write(Supplier<T> work) {
    writer.lock();
    try {
      return work.get();
    } finally {
      writeCount.incrementAndGet();
      writer.unlock();
    }
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(file);
        try {
          root.close();
        } catch (SQLException failure) {
          throw Kind.IO.error(
              "Cannot close the catalog " + file + ": " + failure.getMessage(), failure);
        }
      }
    }
  }
}
