package org.ducklakejdbc.config;

import org.jspecify.annotations.Nullable;

/** The kinds of database that hold a catalog. */
enum CatalogKind {
  NONE(null),
  DUCKDB(null),
  SQLITE(null),
  POSTGRES(ServerKind.POSTGRES),
  MYSQL(ServerKind.MYSQL);

  private final @Nullable ServerKind server;

  CatalogKind(@Nullable ServerKind server) {
    this.server = server;
  }

  /** Null unless the database is a server. */
  @Nullable ServerKind server() {
    return server;
  }
}
