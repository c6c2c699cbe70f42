package org.ducklakejdbc.clients.benchmark;

import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;

/** A client library, set up for one database. */
interface Client extends Closeable {
  Session connect() throws SQLException;

  @Override
  default void close() throws IOException {}
}
