package org.ducklakejdbc.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.ArchivedLake.Case;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Lakes that DuckDB's ducklake extension wrote give every expected row. */
class ArchivedLakesTest {
  /** The driver has no change feed. */
  private static final String LEFT_OUT =
      "SELECT snapshot_id, rowid, change_type, id, v FROM lake.table_changes('t', 3, 10)";

  static Stream<Arguments> lakes() {
    return Stream.of(
            "added-files",
            "basics",
            "deletes",
            "evolution",
            "maintained",
            "partitions",
            "random-2",
            "random-3",
            "types")
        .flatMap(name -> Arrays.stream(CatalogKind.values()).map(kind -> Arguments.of(name, kind)));
  }

  @ParameterizedTest(name = "{0} on {1}")
  @MethodSource("lakes")
  void readsAsWrittenAndAfterMigration(String name, CatalogKind kind)
      throws IOException, SQLException {
    try (Lake lake = LakeExtension.newLake(kind)) {
      ArchivedLake archived = ArchivedLake.unpack(name, lake);

      assertEveryCase(archived, name + " on " + kind + ", format 1.0");
      new CatalogEditor(lake).migrateToFormat11();
      assertEveryCase(archived, name + " on " + kind + ", format 1.1");
    }
  }

  @OnEveryCatalog
  void findsRelativePathsFromTheWorkingDirectory(Lake lake) throws IOException, SQLException {
    ArchivedLake.unpack("added-files", lake);
    assertThat(
            SqlProcess.run(
                lake.folder(), lake.url("data_path="), "SELECT sum(trade_id) FROM trades"))
        .containsExactly("1520");
  }

  private static void assertEveryCase(ArchivedLake archived, String heading)
      throws IOException, SQLException {
    List<Case> cases = archived.cases();
    assertThat(cases).isNotEmpty();
    try (Connection connection = archived.connect()) {
      assertAll(
          heading,
          cases.stream()
              .filter(each -> !each.sql().equals(LEFT_OUT))
              .map(each -> () -> assertCase(connection, each)));
    }
  }

  private static void assertCase(Connection connection, Case expected) {
    List<String> rows = assertDoesNotThrow(() -> expected.run(connection), expected.sql());
    assertThat(rows).as("%s", expected.sql()).containsExactlyElementsOf(expected.rows());
  }
}
