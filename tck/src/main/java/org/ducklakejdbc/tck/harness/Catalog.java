package org.ducklakejdbc.tck.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** The place for one lake's catalog: a file that does not exist yet, or an empty database. */
public sealed interface Catalog permits FileCatalog, ServerCatalog {
  /** What follows {@code jdbc:ducklake:} in a URL, without options. */
  String address();

  /** The options without which the lake cannot be opened. */
  Map<String, String> options();

  /** What follows {@code ducklake:} in the reference's ATTACH. */
  String referenceAddress();

  /** Connects through the catalog database's own driver. */
  Connection connect() throws SQLException;

  /** Removes whatever lies outside the lake's folder. */
  void drop() throws SQLException;
}
