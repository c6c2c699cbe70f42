package org.ducklakejdbc.metadata.catalog;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds each wait for a catalog server. Sessions share the sockets to it, so the bound goes with
 * the thread that works for one.
 */
public final class NetworkTimeout {
  private static final ThreadLocal<Integer> MILLIS = new ThreadLocal<>();

  private NetworkTimeout() {}

  /** Does work under a timeout; 0 means none. */
  public static <T extends @Nullable Object> T within(int millis, Supplier<T> work) {
    if (millis == 0) {
      return work.get();
    }
    MILLIS.set(millis);
    try {
      return work.get();
    } finally {
      MILLIS.remove();
    }
  }

  /** The pool takes the timeout off again when the connection comes back. */
  static Connection borrow(HikariDataSource pool, CatalogLocation location) throws SQLException {
    Integer millis = MILLIS.get();
    if (millis == null || location instanceof CatalogLocation.LocalFile) {
      return pool.getConnection();
    }
    Connection connection =
        ((HikariPool) pool.getHikariPoolMXBean())
            .getConnection(Math.min(millis, pool.getConnectionTimeout()));
    try {
      connection.setNetworkTimeout(Runnable::run, millis);
      return connection;
    } catch (SQLException failure) {
      connection.close();
      throw failure;
    }
  }
}
