package org.ducklakejdbc.tck.harness;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;

/** A database that can hold a lake's catalog. The data is in a local folder, but for MINIO. */
public enum CatalogKind {
  DUCKDB,
  SQLITE,
  POSTGRESQL,
  MARIADB,
  /** PostgreSQL, with the data in a bucket. */
  MINIO;

  /** Whether this machine can run it. The first call starts the server, if it needs one. */
  public boolean isAvailable() {
    return switch (this) {
      case DUCKDB, SQLITE -> true;
      case POSTGRESQL -> PostgresServer.shared().isPresent();
      case MARIADB -> MariaDbServer.shared().isPresent();
      case MINIO -> POSTGRESQL.isAvailable() && MinioServer.shared().isPresent();
    };
  }

  Catalog newCatalog(Path folder) throws SQLException {
    return switch (this) {
      case DUCKDB -> new FileCatalog(this, folder.resolve(Lake.NAME + ".ducklake"));
      case SQLITE -> new FileCatalog(this, folder.resolve(Lake.NAME + ".sqlite"));
      case POSTGRESQL, MINIO -> PostgresCatalog.create();
      case MARIADB -> MariaDbCatalog.create();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
