package org.ducklakejdbc.tck.harness;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** A DuckDB or SQLite file, with its data in the default folder beside it. */
public record FileCatalog(CatalogKind kind, Path file) implements Catalog {
  @Override
  public String address() {
    return kind == CatalogKind.DUCKDB ? file.toString() : kind + ":" + file;
  }

  @Override
  public Map<String, String> options() {
    return Map.of();
  }

  @Override
  public String referenceAddress() {
    return address();
  }

  public Path dataFolder() {
    return Path.of(file + ".files");
  }

  @Override
  public Connection connect() throws SQLException {
    return kind == CatalogKind.DUCKDB
        ? BareEngine.open(file)
        : DriverManager.getConnection("jdbc:sqlite:" + file);
  }

  @Override
  public void drop() {}
}
