package org.ducklakejdbc.clients.benchmark;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's JDBC support, which borrows from a HikariCP pool of one connection for every call. */
final class SpringSession implements Session {
  private final HikariDataSource pool = new HikariDataSource();
  private final JdbcTemplate template = new JdbcTemplate(pool);
  private final JdbcClient client = JdbcClient.create(template);
  private final TransactionTemplate transaction =
      new TransactionTemplate(new JdbcTransactionManager(pool));

  SpringSession(Database database) {
    pool.setMaximumPoolSize(1);
    pool.setDataSource(
        new AbstractDriverBasedDataSource() {
          @Override
          protected Connection getConnectionFromDriver(Properties login) throws SQLException {
            return database.connector().connect();
          }
        });
  }

  @Override
  public long count(String table) {
    return client.sql(Event.COUNT + table).query(Long.class).single();
  }

  @Override
  public List<String> browse() {
    ConnectionCallback<List<String>> browse =
        connection -> Session.browse(connection.getMetaData());
    return template.execute(browse);
  }

  @Override
  public String lookUp(long id) {
    return client.sql(Event.LOOK_UP).param(id).query(String.class).single();
  }

  @Override
  public long fetch() {
    return Event.checksum(client.sql(Event.FETCH).query((row, number) -> Event.read(row)).list());
  }

  @Override
  public int insert(int rows) {
    List<@Nullable Object[]> batch = new ArrayList<>();
    Event.range(rows).forEach(event -> batch.add(event.values()));
    return IntStream.of(transaction.execute(status -> template.batchUpdate(Event.INSERT, batch)))
        .sum();
  }

  @Override
  public void close() {
    pool.close();
  }
}
