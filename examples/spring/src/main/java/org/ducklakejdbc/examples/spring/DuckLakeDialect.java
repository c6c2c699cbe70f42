package org.ducklakejdbc.examples.spring;

import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;
import org.springframework.data.relational.core.dialect.LockClause;
import org.springframework.data.relational.core.sql.LockOptions;
import org.springframework.stereotype.Component;

/**
 * Spring Data JDBC needs a dialect for any database that it does not know. PostgreSQL's fits, but
 * for row locks: a lake has none, and finds conflicts when a transaction commits.
 */
@Component
class DuckLakeDialect extends JdbcPostgresDialect {
  @Override
  public LockClause lock() {
    return new LockClause() {
      @Override
      public String getLock(LockOptions options) {
        return "";
      }

      @Override
      public Position getClausePosition() {
        return Position.AFTER_ORDER_BY;
      }
    };
  }
}
