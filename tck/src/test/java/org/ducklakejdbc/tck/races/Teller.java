package org.ducklakejdbc.tck.races;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Random;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * A process that moves money between accounts until it is killed. It prints the id of each transfer
 * once its commit has returned.
 */
final class Teller {
  static final int ACCOUNTS = 60;
  static final String ACKNOWLEDGED = "committed ";

  private Teller() {}

  /** Takes the lake's URL and a number that no other process has. */
  public static void main(String[] arguments) throws SQLException {
    int number = Integer.parseInt(arguments[1]);
    Random random = new Random(number);
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      connection.setAutoCommit(false);
      // Once its parent has gone, printing fails.
      for (long id = number * 1_000_000L; !System.out.checkError(); id++) {
        try {
          transfer(connection, id, random);
          connection.commit();
          System.out.println(ACKNOWLEDGED + id);
        } catch (SQLException failure) {
          if (!Janitor.mayCause(failure)) {
            throw failure;
          }
          connection.rollback();
        }
      }
    }
  }

  /** Some transfers pay many accounts, so that they write data and delete files. */
  private static void transfer(Connection connection, long id, Random random) throws SQLException {
    int payees = random.nextInt(4) == 0 ? 12 : 1;
    int payer = random.nextInt(ACCOUNTS);
    int first = random.nextInt(ACCOUNTS - payees + 1);
    long amount = 1L + random.nextInt(9);
    // Read, then write: an update that is lost shows in the total.
    long balance =
        Long.parseLong(Sql.row(connection, "SELECT balance FROM account WHERE id = ?", payer));
    Sql.execute(
        connection,
        "UPDATE account SET balance = %d WHERE id = %d".formatted(balance - amount * payees, payer),
        "UPDATE account SET balance = balance + %d WHERE id >= %d AND id < %d"
            .formatted(amount, first, first + payees),
        "INSERT INTO transfer SELECT %d, %d, range, %d FROM range(%d, %d)"
            .formatted(id, payer, amount, first, first + payees));
  }
}
