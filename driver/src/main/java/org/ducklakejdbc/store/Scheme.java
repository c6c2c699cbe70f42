package org.ducklakejdbc.store;

import java.util.List;
import java.util.Optional;

/** The kinds of remote path. */
public enum Scheme {
  S3("s3://", "s3a://", "s3n://"),
  GCS("gcs://", "gs://"),
  R2("r2://"),
  HTTP("http://", "https://");

  private static final List<Scheme> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  Scheme(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  /** Empty for any other path. */
  public static Optional<Scheme> of(String path) {
    for (Scheme scheme : ALL) {
      for (String prefix : scheme.prefixes) {
        if (path.regionMatches(true, 0, prefix, 0, prefix.length())) {
          return Optional.of(scheme);
        }
      }
    }
    return Optional.empty();
  }

  public static boolean isRemote(String path) {
    return of(path).isPresent();
  }

  public List<String> prefixes() {
    return prefixes;
  }
}
