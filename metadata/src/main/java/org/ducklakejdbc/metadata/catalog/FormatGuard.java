package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;

/**
 * Stops the transactions of an open catalog once another client has migrated it, which no snapshot
 * shows.
 */
final class FormatGuard {
  private static final String VERSION_ROW = " FROM {metadata} m WHERE m.key = 'version'";

  private final FormatVersion opened;
  private volatile long unchangedAtWriteCount = -1;

  FormatGuard(FormatVersion opened) {
    this.opened = opened;
  }

  /** The versions that the catalog names, by only the columns that every format has. */
  static List<String> stored(CatalogConnection connection) throws SQLException {
    return connection.list("SELECT m.value" + VERSION_ROW, CatalogRow::text);
  }

  /**
   * The first step of a transaction. If a later one fails, {@link #check} tells whether this is
   * why.
   */
  void begin(CatalogConnection connection, boolean writing) throws SQLException {
    OptionalLong writeCount = connection.dialect().writeCount();
    if (connection.dialect().pipelines()) {
      // With the next query, so that the writers' lock is not held for another round trip.
      connection.forEachSoon(
          "SELECT count(*)" + VERSION_ROW + " AND m.value = " + Quote.text(opened.text()),
          row -> {
            if (row.number() == 0) {
              throw migrated();
            }
          });
    } else if (writeCount.isEmpty() || writeCount.getAsLong() != unchangedAtWriteCount) {
      check(connection);
    }
    if (writing && writeCount.isPresent()) {
      unchangedAtWriteCount = writeCount.getAsLong() + 1;
    }
  }

  boolean holds(CatalogConnection connection) throws SQLException {
    return stored(connection).contains(opened.text());
  }

  void check(CatalogConnection connection) throws SQLException {
    if (!holds(connection)) {
      throw migrated();
    }
  }

  /** A state of class 08, on which a pool replaces the connection. */
  private LakeException migrated() {
    return Kind.CANNOT_CONNECT.error(
        "The lake has been migrated from format "
            + opened.text()
            + " since this connection was opened. Connect again");
  }
}
