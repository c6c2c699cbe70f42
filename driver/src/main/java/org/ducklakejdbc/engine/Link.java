package org.ducklakejdbc.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ducklakejdbc.engine.NativeApi.DUCKDB;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBConnection;

/**
 * A native connection and whether its work is cancelled. One thread at a time runs statements; the
 * synchronized methods are for the others, and never wait for a statement.
 */
final class Link implements AutoCloseable {
  private final DuckDBConnection connection;
  private final ByteBuffer pointer;
  // DuckDB forgets an interrupt whenever it starts a step, and a statement takes several.
  private volatile boolean cancelled;
  private volatile boolean closing;

  Link(DuckDBConnection connection) {
    this.connection = connection;
    this.pointer = Internals.pointer(connection);
  }

  /** Starts a statement, to which earlier cancellations do not apply. */
  void begin() {
    cancelled = false;
    checkWanted();
  }

  void checkWanted() {
    if (closing) {
      throw EngineErrors.closed();
    } else if (cancelled) {
      throw EngineErrors.cancelled();
    }
  }

  ByteBuffer prepare(String sql) {
    checkWanted();
    return DUCKDB.duckdb_jdbc_prepare(pointer, sql.getBytes(UTF_8));
  }

  /** Runs SQL to its end without preparing it first, and drops any rows. */
  void run(String sql) {
    checkWanted();
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  synchronized void cancel() {
    cancelled = true;
    interrupt();
  }

  /** Stops the step that the engine is in, and no later one. */
  synchronized void interrupt() {
    if (!closing) {
      DUCKDB.duckdb_jdbc_interrupt(pointer);
    }
  }

  synchronized double progress() {
    double percent = closing ? -1 : DUCKDB.duckdb_jdbc_query_progress(pointer).getPercentage();
    return percent < 0 ? -1 : Math.min(1, percent / 100);
  }

  /** Interrupts the statement and refuses all further ones. */
  synchronized void shutDown() {
    interrupt();
    closing = true;
  }

  @Override
  public void close() {
    shutDown();
    try {
      connection.close();
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }
}
