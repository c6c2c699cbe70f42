package org.ducklakejdbc.store;

import java.util.List;
import org.ducklakejdbc.config.S3Settings;

/**
 * Settings for the paths that start with one of the scopes.
 *
 * @param provider as DuckDB names it: config or credential_chain
 */
public record Secret(
    String name, Scheme type, String provider, List<String> scopes, S3Settings settings) {
  /** Where Google Cloud Storage speaks S3. */
  public static final String GOOGLE = "storage.googleapis.com";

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
