package org.ducklakejdbc.clients.benchmark;

import java.io.IOException;
import java.util.Locale;
import org.jdbi.v3.core.Jdbi;

enum ClientKind {
  JDBC,
  SPRING,
  JDBI,
  JPYPE;

  Client start(Database database) throws IOException {
    return switch (this) {
      case JDBC -> () -> new JdbcSession(database.connector().connect());
      case SPRING -> () -> new SpringSession(database);
      case JDBI -> {
        Jdbi jdbi = Jdbi.create(() -> database.connector().connect());
        yield () -> new JdbiSession(jdbi.open());
      }
      case JPYPE -> new PythonProcess(database);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
