package org.ducklakejdbc.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.FileCatalog;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.ducklakejdbc.tck.harness.Storage;

/** No statement of a read-only connection changes a byte of the lake. */
class ReadOnlyTest {
  private static Map<String, Integer> contents(Lake lake) throws IOException {
    Map<String, Integer> hashes = new TreeMap<>();
    if (lake.storage() instanceof Storage.Local) {
      Folders.contents(lake.folder()).forEach(path -> hashes.put(path.toString(), 0));
    }
    for (String file : lake.storage().list(lake.storage().root())) {
      hashes.put(file, Arrays.hashCode(lake.storage().read(file)));
    }
    return hashes;
  }

  @OnEveryCatalog
  void refusesEveryRouteToAWrite(Lake lake) throws Exception {
    lake.execute("CREATE TABLE t AS SELECT i AS n FROM range(100) r(i)");
    String data = lake.dataPath().replaceFirst("/$", "");
    Path link = Files.createSymbolicLink(lake.folder().resolve("link"), Path.of(data));
    Path exports = Files.createDirectory(lake.folder().resolve("exports"));
    Map<String, Integer> before = contents(lake);
    Connection reader = lake.connect("read_only=true");
    reader.setReadOnly(false);
    String statements =
        """
        INSERT INTO t VALUES (1)
        UPDATE t SET n = 0
        TRUNCATE t
        CREATE TABLE u AS FROM t
        DROP TABLE t
        COMMENT ON TABLE t IS 'x'
        COPY t FROM '<file>'
        CALL set_option('target_file_size', '1MB')
        CALL cleanup_old_files(cleanup_all => true)
        CHECKPOINT
        PREPARE p AS DELETE FROM t; EXECUTE p
        DELETE FROM __ducklake_metadata_lake.ducklake_data_file
        COPY t TO '<file>'
        COPY t TO '<data>/new.csv'
        COPY t TO '<link>/new.csv'
        COPY t TO 'file://<data>/new.csv'
        COPY t TO '<exports>/../<name>/new.csv'
        COPY t TO ('<data>' || '/new.csv')
        COPY t TO '<data>/..' (FORMAT csv, PER_THREAD_OUTPUT, OVERWRITE)
        COPY t TO '<exports>' (FORMAT csv, PER_THREAD_OUTPUT, FILENAME_PATTERN '../<name>/x')
        EXPLAIN ANALYZE COPY t TO '<file>'
        WITH c AS (COPY (SELECT 1) TO '<file>') SELECT 1
        FROM json_execute_serialized_sql('{}')
        CREATE TEMP MACRO run(q) AS TABLE FROM query(q)
        ATTACH '<data>/new.duckdb'
        SET profiling_output = '<file>'
        SET temp_directory = '<data>'
        CALL enable_logging(storage_path = '<data>')
        FROM query('FROM enable_profiling(save_location = ''<file>'')')
        LOAD json
        FORCE INSTALL none
        UPDATE EXTENSIONS
        WITH `'` AS (COPY (SELECT 1) TO $$<file>$$) SELECT 1 --'
        """
            // These routes need links and folders.
            .replaceAll(
                lake.storage() instanceof Storage.Local
                    ? "^$"
                    : ".*(<link>|<exports>|file://|<data>/\\.\\.).*\n",
                "")
            .replace("<file>", lake.dataFiles().get(0))
            .replace("<data>", data)
            .replace("<link>", link.toString())
            .replace("<exports>", exports.toString())
            .replace("<name>", data.substring(data.lastIndexOf('/') + 1));

    assertThat(statements.lines())
        .allSatisfy(sql -> assertState("25006", () -> Sql.execute(reader, sql)));
    assertState("25006", reader, "COPY t TO ? (RETURN_FILES)", data + "/new.csv");
    if (lake.catalog() instanceof FileCatalog) {
      assertState(
          "25006", () -> Sql.execute(reader, "COPY t TO " + Sql.literal(lake.catalogFile())));
      assertState(
          "55P03",
          () -> Sql.execute(reader, "ATTACH " + Sql.literal(lake.catalogFile()) + " AS raw"));
    }
    Sql.execute(reader, "ATTACH " + Sql.literal(lake.attachPath()) + " AS again");
    assertState("25006", () -> Sql.execute(reader, "DELETE FROM again.t"));
    reader.close();
    assertThat(contents(lake)).isEqualTo(before);
  }

  @OnEveryCatalog(only = {CatalogKind.SQLITE, CatalogKind.MINIO})
  void exportsElsewhereButNotOverAFileThatTheLakeHasThere(Lake lake) throws Exception {
    lake.execute("CREATE TABLE t AS SELECT i AS n FROM range(100) r(i)");
    String moved = lake.storage().root() + "else/t.parquet";
    lake.storage().write(moved, lake.storage().read(lake.dataFiles().get(0)));
    lake.storage().delete(lake.dataFiles().get(0));
    String outside = Sql.literal(moved);
    lake.editCatalog("UPDATE ducklake_data_file SET path_is_relative = false, path = " + outside);
    Connection reader = lake.connect();
    reader.setReadOnly(true);
    String csv = Sql.literal(lake.storage().root() + "else/t.csv");

    assertState("25006", () -> Sql.execute(reader, "COPY (SELECT 1) TO " + outside));
    Sql.execute(reader, "CREATE TEMP TABLE copy AS FROM t", "COPY copy TO " + csv + " (HEADER)");
    assertRows(reader, "SELECT sum(n) FROM " + csv).containsExactly("4950");
    assertRows(lake.connect("enable_external_access=false"), "SELECT sum(n) FROM t")
        .containsExactly("4950");
  }
}
