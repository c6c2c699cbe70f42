package org.ducklakejdbc.lake;

import org.ducklakejdbc.metadata.catalog.Catalog;
import org.ducklakejdbc.storage.ParquetFooters;

/** An open lake: its catalog, and what is known of its files. Safe for many threads. */
public final class Lake {
  private final Catalog catalog;
  private final ParquetFooters footers = new ParquetFooters();
  private final DeleteFiles deleteFiles = new DeleteFiles(footers);

  Lake(Catalog catalog) {
    this.catalog = catalog;
  }

  public Catalog catalog() {
    return catalog;
  }

  ParquetFooters footers() {
    return footers;
  }

  DeleteFiles deleteFiles() {
    return deleteFiles;
  }
}
