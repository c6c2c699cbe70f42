package org.ducklakejdbc.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.engine.EngineFixture.failure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBDriver;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
  private static String setting(Engine engine, String name) {
    try (EngineConnection connection = engine.connect();
        Rows rows = connection.query("SELECT current_setting($1)", List.of(name))) {
      rows.next();
      return rows.text(0);
    }
  }

  @Test
  void spillsAndSpoolsToAPrivateFolderThatGoesWithIt() throws IOException {
    Path folder;
    Rows open;
    try (Engine engine = Engine.start(Map.of())) {
      assertThat(setting(engine, "autoinstall_known_extensions")).isEqualTo("false");
      assertThat(setting(engine, "autoload_known_extensions")).isEqualTo("false");
      folder = Path.of(setting(engine, "temp_directory")).getParent();
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        assertThat(Files.getPosixFilePermissions(folder))
            .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      }
      EngineConnection connection = engine.connect();
      open = connection.query("FROM range(2000000)", List.of());
      connection.execute("SELECT 1");
      assertThat(folder).isDirectoryContaining("glob:**.spool");
    }
    assertThat(folder).doesNotExist();
    assertThat(failure(open::next).kind()).isEqualTo(Kind.CLOSED);
    assertThat(DuckDBDriver.registeredFunctions()).isEmpty();
  }

  @Test
  void runningOutOfMemoryLeavesTheConnectionUsable() {
    try (Engine engine = Engine.start(Map.of("Memory_Limit", "20MiB", "threads", "1"))) {
      assertThat(setting(engine, "memory_limit")).isEqualTo("20.0 MiB");
      EngineConnection connection = engine.connect();
      LakeException failure =
          failure(() -> connection.execute("SELECT list(range) FROM range(20000000)"));
      assertThat(failure.kind()).isEqualTo(Kind.OUT_OF_MEMORY);
      assertThat(connection.query("SELECT 1", List.of()).next()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"memory_limit,lots,memory_limit", "nothing,1,nothing", "timezone,Mars,Mars"})
  void aBadSettingIsNamedAndLeavesNothing(
      String name, String value, String named, @TempDir Path folder) {
    LakeException failure =
        failure(() -> Engine.start(Map.of(name, value, "temp_directory", folder.toString())));
    assertThat(failure.kind()).isEqualTo(Kind.CANNOT_CONNECT);
    assertThat(failure).hasMessageContaining(named);
    assertThat(folder).isEmptyDirectory();
  }
}
