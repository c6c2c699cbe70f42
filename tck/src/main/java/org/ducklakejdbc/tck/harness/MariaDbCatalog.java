package org.ducklakejdbc.tck.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/** A database of its own on the shared MariaDB server. */
public record MariaDbCatalog(MariaDbServer server, String database) implements ServerCatalog {
  private static final AtomicInteger CREATED = new AtomicInteger();

  static MariaDbCatalog create() throws SQLException {
    MariaDbServer server =
        MariaDbServer.shared()
            .orElseThrow(() -> new SQLException("Found neither Docker nor mariadbd"));
    String database = "lake_" + CREATED.incrementAndGet();
    server.administer("CREATE DATABASE " + database);
    return new MariaDbCatalog(server, database);
  }

  @Override
  public String host() {
    return server.host();
  }

  @Override
  public int port() {
    return server.port();
  }

  @Override
  public String password() {
    return server.password();
  }

  @Override
  public String address() {
    return server.address(database);
  }

  @Override
  public String referenceAddress() {
    return "mysql:host=%s port=%d db=%s user=%s password=%s"
        .formatted(host(), port(), database, USER, password());
  }

  @Override
  public Connection connect() throws SQLException {
    return server.connect(database);
  }

  @Override
  public void drop() throws SQLException {
    server.administer("DROP DATABASE " + database);
  }
}
