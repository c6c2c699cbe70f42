package org.ducklakejdbc.tck.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.ducklakejdbc.tck.harness.Sql;

/**
 * Work that is repeated many times in a JVM of its own, which prints its footprint at each quarter.
 */
enum Soak {
  /** Connections come and go while one keeps the lake open, as in a pool. */
  CONNECTIONS {
    @Override
    Round start(String url) throws SQLException {
      Connection keeper = DriverManager.getConnection(url);
      Sql.execute(keeper, "FROM t");
      return SOLE_CONNECTIONS.start(url);
    }
  },

  /** Each connection starts and stops an engine. It leaves its statement and result open. */
  SOLE_CONNECTIONS {
    @Override
    Round start(String url) {
      return number -> {
        try (Connection connection = DriverManager.getConnection(url)) {
          Statement statement = connection.createStatement();
          statement.setQueryTimeout(60);
          ResultSet rows = statement.executeQuery("FROM t");
          assertThat(rows.next() && connection.isValid(60)).isTrue();
        }
      };
    }
  },

  /** Plain and prepared statements, failures and metadata. No two plain ones have the same text. */
  STATEMENTS {
    @Override
    Round start(String url) throws SQLException {
      Connection connection = DriverManager.getConnection(url);
      // The comment fills the caches of texts, which are bounded by length, in the first quarter.
      String padding = "/*" + " ".repeat(8000) + "*/";
      return number -> {
        int id = number % 100;
        switch (number % 4) {
          case 0 ->
              assertRows(connection, "SELECT id + " + number + padding + " FROM t WHERE id = " + id)
                  .containsExactly(Integer.toString(id + number));
          case 1 ->
              assertRows(connection, "SELECT name FROM t WHERE id = ?", id)
                  .containsExactly("n" + id);
          case 2 -> assertState("22018", connection, "SELECT CAST(? AS INTEGER)", "n" + number);
          default ->
              assertThat(
                      Sql.read(
                          connection.getMetaData().getColumns(null, null, "t", null), Sql::text))
                  .hasSize(2);
        }
      };
    }
  },

  UNCLOSED_RESULTS {
    @Override
    Round start(String url) throws SQLException {
      PreparedStatement statement =
          DriverManager.getConnection(url).prepareStatement("FROM t WHERE id >= ?");
      return number -> {
        statement.setInt(1, number % 100);
        statement.execute();
        assertThat(statement.getResultSet().next()).isTrue();
      };
    }
  },

  WIDE_INSERTS {
    @Override
    Round start(String url) throws SQLException {
      int width = 250;
      Connection connection = DriverManager.getConnection(url);
      Sql.execute(
          connection,
          IntStream.range(0, width)
              .mapToObj(i -> "c" + i + " INTEGER")
              .collect(joining(", ", "CREATE TABLE wide (", ")")));
      PreparedStatement insert =
          connection.prepareStatement("INSERT INTO wide VALUES (?" + ", ?".repeat(width - 1) + ")");
      return number -> {
        for (int i = 1; i <= width; i++) {
          insert.setInt(i, number + i);
        }
        assertThat(insert.executeUpdate()).isOne();
        // Only in the full run, because merged files fill the engine's caches over hundreds of
        // rounds.
        if (number >= 100 && number % 25 == 12) {
          Sql.execute(connection, "CHECKPOINT; CALL expire_snapshots(older_than => now())");
        }
      };
    }
  },

  /** A round is a row of one result. */
  LARGE_RESULT {
    @Override
    Round start(String url) throws SQLException {
      ResultSet rows = DriverManager.getConnection(url).createStatement().executeQuery("FROM t");
      return number -> {
        if (!rows.next() || rows.getLong(1) != number || !rows.getString(2).startsWith("n")) {
          throw new AssertionError("Row " + number + " is wrong or missing");
        }
      };
    }
  };

  interface Round {
    void run(int number) throws SQLException;
  }

  /** The lake has a table {@code t (id, name)}. */
  abstract Round start(String url) throws SQLException;

  /** Takes the work's name, a URL and the number of rounds. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Round round = valueOf(arguments[0]).start(arguments[1]);
    int rounds = Integer.parseInt(arguments[2]);
    for (int number = 0; number < rounds; number++) {
      round.run(number);
      if ((number + 1) % (rounds / 4) == 0) {
        System.out.println(Footprint.now());
      }
    }
  }
}
