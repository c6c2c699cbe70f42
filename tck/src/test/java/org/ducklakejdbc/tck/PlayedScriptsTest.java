package org.ducklakejdbc.tck;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Lake;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The scripts that made the archived lakes give the same rows when this driver plays them. */
class PlayedScriptsTest {
  static Stream<Arguments> scripts() {
    return Stream.of("basics", "deletes", "evolution", "partitions", "types")
        .flatMap(
            name ->
                Arrays.stream(CatalogKind.values())
                    .flatMap(
                        kind ->
                            Stream.of("1.0", "1.1")
                                .map(version -> Arguments.of(name, kind, version))));
  }

  @ParameterizedTest(name = "{0} on {1}, format {2}")
  @MethodSource("scripts")
  void givesTheExpectedRows(String name, CatalogKind kind, String version)
      throws IOException, SQLException {
    List<ArchivedLake.Case> cases;
    try (Lake source = new Lake(CatalogKind.DUCKDB)) {
      cases = ArchivedLake.unpack(name, source).cases();
    }
    try (Lake lake = LakeExtension.newLake(kind)) {
      ArchivedLake.play(name, lake, "ducklake_version=" + version);
      Connection connection = lake.connect("TimeZone=UTC");
      ArchivedLake.assertCases(connection, name + " on " + kind, cases);
    }
  }
}
