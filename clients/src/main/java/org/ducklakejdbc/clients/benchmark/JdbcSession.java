package org.ducklakejdbc.clients.benchmark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.Sql;

/** Plain JDBC. */
record JdbcSession(Connection connection) implements Session {
  @Override
  public long count(String table) throws SQLException {
    return Sql.query(connection, Event.COUNT + table, row -> row.getLong(1)).get(0);
  }

  @Override
  public List<String> browse() throws SQLException {
    return Session.browse(connection.getMetaData());
  }

  @Override
  public String lookUp(long id) throws SQLException {
    return Sql.row(connection, Event.LOOK_UP, id);
  }

  @Override
  public long fetch() throws SQLException {
    return Event.checksum(Sql.query(connection, Event.FETCH, Event::read));
  }

  @Override
  public int insert(int rows) throws SQLException {
    connection.setAutoCommit(false);
    try (PreparedStatement insert = connection.prepareStatement(Event.INSERT)) {
      for (Event event : Event.range(rows)) {
        insert.setLong(1, event.id());
        insert.setString(2, event.name());
        insert.setDouble(3, event.weight());
        insert.setBigDecimal(4, event.price());
        insert.setTimestamp(5, event.seen());
        insert.addBatch();
      }
      int inserted = IntStream.of(insert.executeBatch()).sum();
      connection.commit();
      return inserted;
    } finally {
      connection.setAutoCommit(true);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
