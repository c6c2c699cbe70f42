package org.ducklakejdbc.metadata.catalog;

import java.nio.file.Path;
import java.util.Map;
import org.ducklakejdbc.metadata.StoredPath;

/** Where a catalog database is. The text of a location is safe to show. */
public sealed interface CatalogLocation {
  /** Whether the catalog is a remote file, of which a local copy is read. */
  default boolean isFrozen() {
    return this instanceof LocalFile local && StoredPath.isUrl(local.given());
  }

  /** A catalog in a local file. */
  sealed interface LocalFile extends CatalogLocation {
    /** The absolute path. */
    Path file();

    /** The path as the user gave it, after which a new lake's data folder is named. */
    String given();
  }

  /** A DuckDB file, which one process at a time can write. */
  record DuckDb(Path file, String given) implements LocalFile {
    @Override
    public String toString() {
      return isFrozen() ? given : file.toString();
    }
  }

  /** A SQLite file, with options for SQLite's driver. */
  record Sqlite(Path file, String given, Map<String, String> properties) implements LocalFile {
    @Override
    public String toString() {
      return isFrozen() ? given : file.toString();
    }
  }

  /**
   * A PostgreSQL database.
   *
   * @param url a {@code jdbc:postgresql://hosts/database} URL without options
   * @param properties options for PostgreSQL's driver, the user and password among them
   */
  record Postgres(String url, Map<String, String> properties) implements CatalogLocation {
    @Override
    public String toString() {
      return url.substring("jdbc:".length());
    }
  }

  /**
   * A database of MySQL or MariaDB.
   *
   * @param servers each as host:port, with commas between them
   * @param properties options for MariaDB's driver, the user and password among them
   */
  record MySql(String servers, String database, Map<String, String> properties)
      implements CatalogLocation {
    @Override
    public String toString() {
      return "mysql://" + servers + "/" + database;
    }
  }
}
