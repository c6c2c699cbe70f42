package org.ducklakejdbc.tck.remote;

import org.ducklakejdbc.tck.harness.MinioServer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Keys with a session token, from MinIO's own token service. */
public final class TemporaryKeys {
  public static final String ROLE = "arn:aws:iam::123456789012:role/any";

  private TemporaryKeys() {}

  public static Credentials from(MinioServer minio) {
    try (StsClient tokens =
        StsClient.builder()
            .endpointOverride(minio.endpoint())
            .region(Region.of(MinioServer.REGION))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(MinioServer.KEY_ID, minio.secret())))
            .build()) {
      return tokens.assumeRole(role -> role.roleArn(ROLE).roleSessionName("tck")).credentials();
    }
  }
}
