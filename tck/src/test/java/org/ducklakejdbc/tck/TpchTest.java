package org.ducklakejdbc.tck;

import static java.math.RoundingMode.HALF_UP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.ducklakejdbc.tck.tpch.Tpch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class TpchTest {
  private static Tpch tpch;

  @BeforeAll
  static void generate(@TempDir Path folder) throws IOException, SQLException {
    tpch = Tpch.generate(folder, 0.01);
  }

  @OnEveryCatalog
  void givesThePublishedAnswers(Lake lake) throws SQLException {
    try (Connection loader = lake.connect()) {
      tpch.load(loader);
    }
    Connection connection = lake.connect();
    for (int number = 1; number <= 22; number++) {
      List<List<Object>> rows =
          Sql.query(connection, Tpch.QUERIES.get(number - 1), TpchTest::values);
      List<String> answer = Tpch.answer(number);
      assertThat(rows).as("query %d", number).hasSameSizeAs(answer);
      for (int i = 0; i < rows.size(); i++) {
        assertRow("query " + number + ", row " + (i + 1), rows.get(i), answer.get(i));
      }
    }
  }

  private static void assertRow(String where, List<Object> row, String answer) {
    // Some published rows end with a bar.
    String[] published = answer.replaceFirst("\\|$", "").split("\\|", -1);
    assertThat(row).as(where).hasSameSizeAs(published);
    for (int i = 0; i < published.length; i++) {
      Object value = row.get(i);
      if (value instanceof BigDecimal exact) {
        assertThat(exact).as(where).isEqualByComparingTo(published[i]);
      } else if (value instanceof Double approximate) {
        // Averages and ratios are published rounded, to two places or more.
        int places = Math.max(2, new BigDecimal(published[i]).scale());
        assertThat(BigDecimal.valueOf(approximate).setScale(places, HALF_UP))
            .as(where)
            .isEqualByComparingTo(published[i]);
      } else {
        assertThat(String.valueOf(value)).as(where).isEqualTo(published[i]);
      }
    }
  }

  private static List<Object> values(ResultSet row) throws SQLException {
    List<Object> values = new ArrayList<>();
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      values.add(row.getObject(i));
    }
    return values;
  }
}
