package org.ducklakejdbc.store;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ducklakejdbc.config.S3Settings;
import org.ducklakejdbc.metadata.Names;

/**
 * Settings for the paths that start with one of the scopes.
 *
 * @param provider as DuckDB names it: config or credential_chain
 */
public record Secret(
    String name, Scheme type, String provider, List<String> scopes, S3Settings settings) {
  /** Where Google Cloud Storage speaks S3. */
  public static final String GOOGLE = "storage.googleapis.com";

  /** What follows an account's id in the endpoint of R2. */
  public static final String CLOUDFLARE = ".r2.cloudflarestorage.com";

  /** The provider that stands for the AWS SDK's chain of credentials. */
  public static final String CHAIN = "credential_chain";

  /** Nothing for a type of secret that is not for a store. */
  public static Optional<Scheme> type(String name) {
    return Stream.of(Scheme.S3, Scheme.GCS, Scheme.R2)
        .filter(each -> Names.same(each.name(), name))
        .findFirst();
  }

  /** Its settings, and the session's options where it is silent. */
  S3Settings over(S3Settings options) {
    return settings.over(provider.equals(CHAIN) ? options.withoutLogin() : options);
  }

  /** The length of the longest scope that holds the path, or -1. */
  int match(String path) {
    int longest = -1;
    for (String scope : scopes) {
      if (path.startsWith(scope)) {
        longest = Math.max(longest, scope.length());
      }
    }
    return longest;
  }
}
