package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.ducklakejdbc.tck.harness.CatalogKind.POSTGRESQL;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.PostgresServer;

/** What other tests and the benchmark's figures rely on. */
class HarnessTest {
  @OnEveryCatalog(only = POSTGRESQL)
  void theServerIsDurable(Lake lake) throws SQLException {
    assertThat(lake.catalogRows("SHOW fsync")).containsExactly("on");
    assertThat(lake.catalogRows("SHOW synchronous_commit")).containsExactly("on");
  }

  @OnEveryCatalog(only = POSTGRESQL)
  void theServerChecksPasswords(Lake lake) {
    String url = "jdbc:" + lake.catalog().address();
    assertState("28P01", () -> DriverManager.getConnection(url, PostgresServer.USER, "wrong"));
  }
}
