package org.ducklakejdbc.tck.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ducklakejdbc.tck.SqlAssertions.assertRows;
import static org.ducklakejdbc.tck.SqlAssertions.assertState;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.tck.harness.Fault;
import org.ducklakejdbc.tck.harness.MinioServer;
import org.ducklakejdbc.tck.harness.Sql;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Where credentials come from, and what users read when they are refused. */
class CredentialsTest extends OnMinio {
  private static final String PROFILES = "aws.sharedCredentialsFile";
  private static final String HIDDEN = "hiddenValue";

  private String query;

  @BeforeEach
  void writeFile() {
    write(files + "in/a.csv", "n\n1\n");
    query = "FROM '" + files + "in/a.csv'";
  }

  @AfterEach
  void forgetProfiles() {
    System.clearProperty(PROFILES);
  }

  private String secret(String head, String key, String more) {
    return "CREATE %s (TYPE s3, KEY_ID %s, SECRET '%s', ENDPOINT '%s', USE_SSL false, URL_STYLE path%s)"
        .formatted(head, MinioServer.KEY_ID, key, proxy.endpoint().getAuthority(), more);
  }

  private void writeProfile(Credentials keys) throws IOException {
    Path file =
        Files.writeString(
            folder().resolve("credentials"),
            "[default]\naws_access_key_id=%s\naws_secret_access_key=%s\naws_session_token=%s\n"
                .formatted(keys.accessKeyId(), keys.secretAccessKey(), keys.sessionToken()));
    System.setProperty(PROFILES, file.toString());
  }

  @Test
  void aTemporaryKeyIsRenewedWhileTheConnectionStaysOpen() throws Exception {
    Credentials keys = TemporaryKeys.from(minio);
    writeProfile(keys);
    Connection connection =
        open(
            folder().resolve("own.ducklake").toString(),
            endpoint(),
            "data_path=" + bucket.path(),
            "disk_cache_size=0",
            "cache_size=0");
    Sql.execute(connection, "CREATE TABLE t AS FROM range(100)");
    write(bucket.path() + "orphan.parquet", "");
    for (String sql :
        List.of(
            "SELECT sum(range) FROM t",
            "INSERT INTO t FROM range(100)",
            "CALL delete_orphaned_files(cleanup_all => true)")) {
      String token = keys.sessionToken();
      proxy.reset();
      proxy.inject(Fault.EXPIRED_TOKEN, each -> each.header("X-Amz-Security-Token").equals(token));
      assertState("28000", () -> Sql.execute(connection, sql))
          .hasMessageContainingAll(bucket.path(), "expired");
      keys = TemporaryKeys.from(minio);
      writeProfile(keys);
      Sql.execute(connection, sql);
    }
    assertRows(connection, "SELECT sum(range) FROM t").containsExactly("9900");
    assertThat(minio.list(bucket.path())).hasSize(2);
  }

  @Test
  void aProfileMayBeNamed() throws Exception {
    Path file =
        Files.writeString(
            folder().resolve("credentials"),
            "[lake]\naws_access_key_id=%s\naws_secret_access_key=%s\n[half]\naws_access_key_id=a\n"
                .formatted(MinioServer.KEY_ID, minio.secret()));
    System.setProperty(PROFILES, file.toString());
    assertRows(open("", endpoint(), "s3_profile=lake"), query).containsExactly("1");
    assertState("28000", open("", endpoint(), "s3_profile=half"), query)
        .hasMessageContaining("aws_secret_access_key");
    Connection connection = open("", login("s3_secret_access_key=wrong"));
    Sql.execute(connection, "CREATE SECRET (TYPE s3, PROVIDER credential_chain, PROFILE lake)");
    assertRows(connection, query).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({
    "s3_secret_access_key=hiddenValue, 28000, credentials are wrong",
    "s3_access_key_id=nobody, 28000, credentials are wrong",
    "s3_session_token=hiddenValue, 28000, credentials are wrong",
    "s3_secret_access_key=, 28000, lack the secret access key",
    "s3_region=eu-west-1, 58030, not in the region eu-west-1 but in us-east-1"
  })
  void aWrongOptionIsNamedWithTheObject(String option, String state, String cause)
      throws SQLException {
    assertState(state, open("", login(option)), query)
        .hasMessageContainingAll(files + "in/a.csv", cause)
        .satisfies(failure -> assertThat(printed(failure)).doesNotContain(HIDDEN, minio.secret()));
  }

  @Test
  void otherRefusalsNameTheObjectAndTheCause() throws SQLException {
    assertState("28000", open("", endpoint()), query)
        .hasMessageContainingAll("in/a.csv", "no credentials were found");
    assertState("28000", open("", endpoint(), "s3_profile=none"), query)
        .hasMessageContainingAll("in/a.csv", "no AWS profile named \"none\"");
    assertState("58030", open("", login("s3_endpoint=" + minio.endpoint().getAuthority())), query)
        .hasMessageContaining("does not speak TLS");
    Connection connection = open("", login());
    assertState("58030", connection, "FROM 's3://nowhere/a.csv'")
        .hasMessageContainingAll("s3://nowhere/a.csv", "no bucket named \"nowhere\"");
    assertState("22023", connection, "FROM 's3://id:hiddenValue@bucket/a.csv'")
        .hasMessageNotContaining(HIDDEN);
    proxy.inject(Fault.DENIED, each -> true);
    assertState("42501", connection, query).hasMessageContainingAll("in/a.csv", "access is denied");
    assertThat(connection.isValid(1)).isTrue();
  }

  @Test
  void aPublicBucketNeedsNoCredentials() throws SQLException {
    minio.makePublic(files);
    assertRows(open("", endpoint()), "FROM '" + files + "*/*.csv'").containsExactly("1");
    assertThat(proxy.requests()).allMatch(each -> each.header("Authorization").isEmpty());
  }

  @Test
  void aBucketIsFollowedToItsRegionUnlessOneIsGiven() throws SQLException {
    System.setProperty("aws.region", "eu-west-1");
    try {
      Connection connection = open("", login("s3_region="));
      assertRows(connection, query).containsExactly("1");
      assertRows(connection, query).containsExactly("1");
    } finally {
      System.clearProperty("aws.region");
    }
    assertThat(proxy.requests())
        .filteredOn(each -> each.header("Authorization").contains("eu-west-1"))
        .hasSize(1);
  }

  @Test
  void theSecretOfTheLongestScopeWinsInItsSessionOnly() throws SQLException {
    Connection connection = open("", endpoint());
    Connection other = open("", endpoint());
    write(files + "b.csv", "n\n2\n");
    assertRows(connection, secret("SECRET", HIDDEN, "")).containsExactly("true");
    Sql.execute(
        connection, secret("SECRET own", minio.secret(), ", SCOPE ['s3://x', '" + files + "in']"));
    assertRows(connection, query).containsExactly("1");
    assertState("28000", connection, "FROM '" + files + "b.csv'");
    assertRows(connection, "SELECT name FROM which_secret(?, 's3')", files + "in/a.csv")
        .containsExactly("own");
    assertRows(connection, "SELECT name, type, len(scope) FROM duckdb_secrets()")
        .containsExactly("__default_s3|s3|3", "own|s3|2");
    assertThat(Sql.rows(connection, "FROM duckdb_secrets()").toString())
        .contains("secret=redacted")
        .doesNotContain(HIDDEN, minio.secret());
    assertRows(other, "FROM duckdb_secrets()").isEmpty();
    assertState("28000", other, query);

    assertState("42S01", connection, secret("SECRET OWN", HIDDEN, ""));
    Sql.execute(connection, secret("SECRET IF NOT EXISTS own", HIDDEN, ""));
    assertRows(connection, query).containsExactly("1");
    Sql.execute(connection, "DROP SECRET own", "DROP SECRET IF EXISTS own");
    assertState("28000", connection, query);
    Sql.rows(
        connection,
        "CREATE OR REPLACE SECRET (TYPE s3, KEY_ID ?, SECRET ?)",
        "tck",
        minio.secret());
    assertRows(connection, query).containsExactly("1");
    assertThrows(SQLException.class, () -> Sql.execute(connection, "DROP SECRET own"));
  }

  @Test
  void secretsOfOtherTypesHaveTheirOwnScopesAndEndpoints() throws SQLException {
    Connection connection = open("");
    Sql.execute(
        connection,
        "CREATE SECRET cloud (TYPE r2, ACCOUNT_ID 'abc', KEY_ID 'a', SECRET 'b')",
        secret("SECRET", minio.secret(), "").replace("TYPE s3", "TYPE GCS"));
    assertRows(connection, query.replace("s3://", "gcs://")).containsExactly("1");
    assertRows(connection, "SELECT secret_string FROM duckdb_secrets() WHERE type = 'r2'")
        .singleElement()
        .asString()
        .contains("scope=r2://;endpoint=abc.r2.cloudflarestorage.com");
  }

  @Test
  void settingsAreTheSessionsOwn() throws SQLException {
    Connection connection = open("", endpoint(), "s3_region=us-east-1");
    Sql.execute(
        connection,
        "SET s3_access_key_id = tck",
        "SET s3_secret_access_key = '" + minio.secret() + "'",
        "SET s3_region = 'eu-west-1'");
    assertState("58030", connection, query);
    Sql.execute(connection, "RESET s3_region");
    assertRows(connection, query).containsExactly("1");
    assertRows(
            connection,
            "SELECT current_setting('s3_region'), value FROM duckdb_settings() WHERE name = 's3_secret_access_key'")
        .containsExactly("us-east-1|redacted");
    assertState("28000", open("", endpoint(), "s3_region=us-east-1"), query);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CREATE SECRET (TYPE s3, SECRET 'a' 'hiddenValue', )x   | 42601
          CREATE SECRET (TYPE s3, 'hiddenValue' 'a' b c)          | 42601
          CREATE SECRET (TYPE s3, SECRET a/hiddenValue)           | 22023
          CREATE SECRET (TYPE s3, SECRET 'hiddenValue', PLACE 1)  | 22023
          CREATE SECRET (TYPE s3, ENDPOINT 'id:hiddenValue@h')    | 22023
          CREATE SECRET (TYPE s4, SECRET 'hiddenValue')           | 22000
          CREATE PERSISTENT SECRET (TYPE s3, SECRET 'hiddenValue') | HYC00
          SET s3_secret_access_key = a/hiddenValue                | 22023
          SET s3_secret_access_key 'hiddenValue'                  | 42601
          SET GLOBAL s3_session_token = 'hiddenValue'             | HYC00
          """)
  void noMistakeShowsASecret(String sql, String state) throws SQLException {
    Connection connection = open("");
    assertState(state, () -> Sql.execute(connection, sql))
        .satisfies(failure -> assertThat(printed(failure)).doesNotContainIgnoringCase(HIDDEN));
  }
}
