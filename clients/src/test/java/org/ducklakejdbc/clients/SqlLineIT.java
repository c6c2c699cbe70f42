package org.ducklakejdbc.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.Test;
import sqlline.SqlLine;

class SqlLineIT {
  @Test
  void runsAScript() throws Exception {
    try (Lake lake = Lakes.create(CatalogKind.SQLITE)) {
      Lakes.fillSales(lake);
      Files.writeString(
          lake.folder().resolve("script.sql"),
          """
          !tables
          !columns unpaid
          !autocommit off
          DELETE FROM sales_eu.orders;
          !rollback
          UPDATE sales_eu.orders SET paid = true WHERE id < 100;
          !commit
          SELECT count(*) AS unpaid, {x: [1, 2]} AS nested, INTERVAL 2 DAY AS wait FROM sales_eu.unpaid;
          """);
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      SqlLine sqlLine = new SqlLine();
      sqlLine.setOutputStream(output);
      sqlLine.setErrorStream(output);
      String[] arguments = {
        "-u",
        lake.url(),
        "-n",
        "",
        "-p",
        "",
        "--outputFormat=csv",
        "--historyFile=" + lake.folder().resolve("history"),
        "--run=" + lake.folder().resolve("script.sql")
      };
      SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);

      assertThat(output.toString(UTF_8))
          .contains(
              "'lake','sales_eu','orders','TABLE','One row for each order'",
              "'lake','sales_eu','unpaid','total'",
              "1,000 rows affected",
              "100 rows affected",
              "'450','{''x'': [1, 2]}','2 days'")
          .doesNotContain("Error", "Warning");
      assertThat(status).isEqualTo(SqlLine.Status.OK);
      assertThat(Sql.row(lake.connect(), "SELECT count(*), count_if(paid) FROM sales_eu.orders"))
          .isEqualTo("1000|550");
    }
  }
}
