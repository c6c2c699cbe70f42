package org.ducklakejdbc.tck.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.OnEveryCatalog;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.ducklakejdbc.tck.harness.Folders;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encrypted lakes. */
class EncryptionTest {
  private static final String[] LIFE = {
    "CALL set_option('parquet_compression', 'uncompressed')",
    "CREATE TABLE t (id INTEGER, word VARCHAR, part VARCHAR)",
    "ALTER TABLE t SET PARTITIONED BY (part)",
    "INSERT INTO t SELECT i, 'hush ' || i, 'hush' || i % 2 FROM range(100) r(i)",
    "INSERT INTO t SELECT i, 'hush ' || i, 'hush0' FROM range(100, 200) r(i)",
    "CALL merge_adjacent_files()",
    "DELETE FROM t WHERE id % 4 = 0",
    "CALL set_option('write_deletion_vectors', true)",
    "UPDATE t SET word = 'hush again' WHERE id >= 150",
    "INSERT INTO t VALUES (200, 'hush inlined', 'hush1'), (201, 'hush gone', 'hush1')",
    "DELETE FROM t WHERE id = 201",
    "CALL flush_inlined_data()",
    "CALL rewrite_data_files(delete_threshold => 0.3)"
  };
  private static final String SUMMARY = "SELECT count(*), sum(id), count(DISTINCT word) FROM t";
  private static final String AFTER_LIFE = "151|15200|114";

  private static void assertEncrypted(String path, byte[] bytes) {
    assertThat(path).doesNotContain("hush");
    assertThat(new String(bytes, StandardCharsets.ISO_8859_1))
        .as(path)
        .startsWith("PARE")
        .endsWith("PARE")
        .doesNotContain("hush", "word", "file_path");
  }

  @OnEveryCatalog
  void leavesNothingClear(Lake lake) throws IOException, SQLException {
    Path temporary = lake.folder().resolve("temporary");
    Connection connection = lake.connect("encrypted=true", "temp_directory=" + temporary);
    Sql.execute(connection, LIFE);
    assertState(
        "22018",
        connection,
        "INSERT INTO t SELECT if(i < 300000, '1', 'x'), 'hush', 'p' FROM range(300001) r(i) RETURNING 1");
    assertThat(Folders.contents(temporary))
        .noneMatch(file -> Files.isRegularFile(file) && file.toFile().length() > 0);
    lake.disconnect();
    assertThat(temporary).isEmptyDirectory();
    assertRows(lake.connect(), SUMMARY).containsExactly(AFTER_LIFE);
    assertRows(lake.connect(), "SELECT count(*) FROM t AT (VERSION => 3)").containsExactly("100");
    assertRows(
            lake.connect(),
            "SELECT DISTINCT octet_length(data_file_encryption_key) FROM list_files('t')")
        .containsExactly("16");
    List<String> files = lake.storedFiles();
    assertThat(files).anyMatch(file -> file.endsWith("-delete.parquet"));
    for (String file : files) {
      assertEncrypted(file, lake.storage().read(file));
    }
    assertThat(
            lake.catalogRows(
                "SELECT encryption_key FROM ducklake_data_file UNION ALL SELECT encryption_key FROM ducklake_delete_file"))
        .doesNotHaveDuplicates()
        .doesNotContain("NULL");
  }

  @Test
  void leavesNothingClearInAStoreOrItsCache() throws IOException, SQLException {
    try (Bucket bucket = Bucket.create()) {
      Sql.execute(bucket.connect("encrypted=true"), LIFE);
      for (String file : bucket.minio().list(bucket.path())) {
        assertEncrypted(file, bucket.minio().read(file));
      }
      assertRows(bucket.connect(), SUMMARY).containsExactly(AFTER_LIFE);
      bucket.lake().disconnect();
      assertThat(bucket.cached())
          .isNotEmpty()
          .allSatisfy(file -> assertEncrypted(file.toString(), Files.readAllBytes(file)));
      assertRows(bucket.cold("enable_external_access=false"), SUMMARY).containsExactly(AFTER_LIFE);
      Sql.execute(
          bucket.connect("enable_external_access=false"),
          "INSERT INTO t FROM t",
          "DELETE FROM t WHERE id % 2 = 1");
    }
  }

  @OnEveryCatalog(only = CatalogKind.SQLITE)
  void refusesAWrongKey(Lake lake) throws SQLException {
    Sql.execute(lake.connect("encrypted=true"), "CREATE TABLE t AS FROM range(100)");
    for (String key : List.of("'AAAAAAAAAAAAAAAAAAAAAA=='", "'AAAA'", "'not base 64'", "NULL")) {
      lake.editCatalog("UPDATE ducklake_data_file SET encryption_key = " + key);
      assertState("XX001", lake.connect(), "FROM t")
          .hasMessageNotContaining("AAAA")
          .hasMessageNotContaining("not base 64");
    }
  }

  @OnEveryCatalog(only = CatalogKind.SQLITE)
  void refusesEveryAlteredByte(Lake lake) throws IOException, SQLException {
    Connection connection = lake.connect("encrypted=true");
    Sql.execute(connection, "CREATE TABLE t AS SELECT i, 'v' || i % 2 AS v FROM range(20) r(i)");
    Path file = Path.of(lake.dataFiles().get(0));
    byte[] sound = Files.readAllBytes(file);
    for (int position = 0; position < sound.length; position++) {
      byte[] altered = sound.clone();
      altered[position] ^= (byte) (1 << position % 8);
      Files.write(file, altered);
      // As if time had passed, which the clock of a file system may not show.
      Files.setLastModifiedTime(
          file, FileTime.fromMillis(System.currentTimeMillis() + 1000L * position));
      assertThat(
              assertThrows(
                      SQLException.class, () -> Sql.rows(connection, "FROM t"), "byte " + position)
                  .getSQLState())
          .as("byte %d", position)
          .isEqualTo("XX001");
    }
    Files.write(file, sound);
    assertRows(connection, "FROM t").hasSize(20);
  }

  @OnEveryCatalog(only = CatalogKind.SQLITE)
  void showsNoKeyInErrorsOrPlans(Lake lake) throws SQLException {
    Sql.execute(lake.connect("encrypted=true"), "CREATE TABLE t AS FROM range(100)");
    Connection connection = lake.connect();
    for (String sql :
        List.of(
            "SELECT nothing FROM t",
            "FROM t WHERE range = [1]",
            "INSERT INTO t SELECT range || 'x' FROM t")) {
      assertThatThrownBy(() -> Sql.execute(connection, sql))
          .hasMessageNotContaining("encryption_key")
          .hasMessageNotContaining("\\x");
    }
    assertRows(connection, "SELECT count(range), current_query() FROM t")
        .containsExactly("100|SELECT count(range), current_query() FROM t");
    assertRows(
            lake.connect("enable_external_access=false"),
            "SELECT data_file_encryption_key FROM list_files('t')")
        .containsExactly("NULL");
    assertRows(connection, "EXPLAIN ANALYZE FROM t")
        .noneMatch(row -> row.contains("encryption_key") || row.contains("\\x"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cleanupSparesAnEncryptedNeighbour(boolean encrypted) throws IOException, SQLException {
    try (Lake lake = new Lake(CatalogKind.SQLITE);
        Lake neighbour = new Lake(CatalogKind.SQLITE)) {
      Connection own = lake.connect("encrypted=" + encrypted);
      Connection theirs = neighbour.connect("encrypted=true", "data_path=" + lake.dataPath());
      Sql.execute(own, "CREATE TABLE t AS FROM range(100)");
      Sql.execute(theirs, "CREATE TABLE t AS FROM range(200)");
      assertState("42000", own, "CALL delete_orphaned_files(cleanup_all => true)")
          .hasMessageContaining("another lake");
      assertRows(theirs, "SELECT max(range) FROM t").containsExactly("199");
    }
  }

  @Test
  void readsAFileAgainOnceItIsRepaired() throws IOException, SQLException {
    try (Bucket bucket = Bucket.create()) {
      Sql.execute(bucket.connect("encrypted=true"), "CREATE TABLE t AS FROM range(1000)");
      String file = bucket.minio().list(bucket.path()).get(0);
      byte[] sound = bucket.minio().read(file);
      byte[] altered = sound.clone();
      altered[1000] ^= 1;
      bucket.minio().write(file, altered);
      Connection connection = bucket.cold();
      assertState("XX001", connection, "FROM t").hasMessageContaining(file);
      bucket.minio().write(file, sound);
      assertRows(connection, "FROM t").hasSize(1000);
    }
  }
}
