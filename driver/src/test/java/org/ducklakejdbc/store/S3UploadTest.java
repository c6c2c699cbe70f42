package org.ducklakejdbc.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3UploadTest {
  @ParameterizedTest
  @ValueSource(longs = {17L << 20, 83_886_080_000L, 83_886_080_001L, 5L << 40})
  void partsStayWithinTheLimitsOfS3(long size) {
    long part = S3Upload.partSize(size);
    assertThat(part).isBetween(5L << 20, 5L << 30);
    assertThat(part * 10_000).isGreaterThanOrEqualTo(size);
  }
}
