package org.ducklakejdbc.tck.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.jspecify.annotations.Nullable;

/**
 * Changes to time. The same JDBC calls run on a lake and, as the baseline, on the catalog's
 * database itself.
 */
interface WriteWorkload extends Job {
  /**
   * A new, empty database.
   *
   * @param url by which another process opens it, if one is to
   */
  record Target(Connector connector, Role role, @Nullable String url) {}

  /** Whose turn it is. */
  enum Role {
    DRIVER,
    BASELINE,
    PEER
  }

  /** Opens a connection, which is closed with its database. */
  interface Connector {
    Connection connect() throws SQLException;
  }

  /** A running workload. */
  interface Run extends Workload.Operation {
    /** The rows that the table must have by now, and the sum of their amounts. */
    String countAndSum();
  }

  String TABLE = "CREATE TABLE t (id BIGINT, name VARCHAR, amount INTEGER)";
  String INSERT = "INSERT INTO t VALUES (?, ?, ?)";

  Run start(Target target, Style style) throws IOException, SQLException;

  default List<Style> styles() {
    return List.of(Style.STATEMENT, Style.PREPARED);
  }

  default boolean runsOn(CatalogKind catalog) {
    return true;
  }

  /** Each round gives its update count. */
  @Override
  default List<String> expected(int round) {
    return List.of("1");
  }
}
