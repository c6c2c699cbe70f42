package org.ducklakejdbc.tck.harness;

import java.util.Map;

/** A database of its own on a shared server. */
public sealed interface ServerCatalog extends Catalog permits MariaDbCatalog, PostgresCatalog {
  /** The user of every test's lake, who may do anything. */
  String USER = "tck";

  String host();

  int port();

  String database();

  String password();

  @Override
  default Map<String, String> options() {
    return Map.of("user", USER, "password", password(), "catalog_name", Lake.NAME);
  }
}
