package org.ducklakejdbc.examples.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
class Stock {
  static final class SoldOutException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  record Level(String product, int quantity) {}

  private final JdbcClient jdbc;

  Stock(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** A failure rolls back to a savepoint, and the caller's transaction goes on. */
  @Transactional(propagation = Propagation.NESTED)
  void take(Purchase.Item item) {
    jdbc.sql("UPDATE stock SET quantity = quantity - :quantity WHERE product = :product")
        .paramSource(item)
        .update();
    if (jdbc.sql("SELECT bool_or(quantity < 0) FROM stock").query(Boolean.class).single()) {
      throw new SoldOutException();
    }
  }

  @Transactional(readOnly = true)
  List<@Nullable Level> levels() {
    return jdbc.sql("SELECT * FROM stock ORDER BY product").query(Level.class).list();
  }
}
