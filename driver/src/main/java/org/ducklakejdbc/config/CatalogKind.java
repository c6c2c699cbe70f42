package org.ducklakejdbc.config;

/** The kinds of database that hold a catalog. */
enum CatalogKind {
  NONE,
  DUCKDB,
  SQLITE,
  POSTGRES
}
