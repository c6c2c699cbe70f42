package org.ducklakejdbc.tck.races;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * A process that maintains a lake as fiercely as it can until it is killed. It prints a line after
 * each round.
 */
final class Janitor {
  static final String DONE = "maintained";

  static final List<String> CALLS =
      List.of(
          "CALL flush_inlined_data()",
          "CALL merge_adjacent_files()",
          "CALL rewrite_data_files(delete_threshold => 0.1)",
          "CALL expire_snapshots(older_than => now())",
          "CALL cleanup_old_files(cleanup_all => true)",
          "CALL delete_orphaned_files(cleanup_all => true)");

  private Janitor() {}

  /**
   * Whether a failure is one that such maintenance may cause: a conflict, an expired snapshot or a
   * file that is gone.
   */
  static boolean mayCause(SQLException failure) {
    return Set.of("40001", "58P01").contains(failure.getSQLState())
        || failure.getMessage().contains("expired");
  }

  public static void main(String[] arguments) throws SQLException, InterruptedException {
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      while (!System.out.checkError()) {
        for (String call : CALLS) {
          Sql.execute(connection, call);
          Thread.sleep(100);
        }
        System.out.println(DONE);
      }
    }
  }
}
