package org.ducklakejdbc.store;

import org.ducklakejdbc.metadata.LakeException.Kind;

/**
 * A path in a bucket.
 *
 * @param root the scheme as it was written, the bucket and a slash
 */
record S3Path(String root, String bucket, String key) {
  static S3Path parse(String path) {
    int start = path.indexOf("://") + 3;
    int slash = path.indexOf('/', start);
    String bucket = path.substring(start, slash < 0 ? path.length() : slash);
    if (!bucket.matches("[\\w.-]+")) {
      // Not quoted, because some tools put keys before the bucket.
      throw Kind.INVALID_ARGUMENT.error(
          "A path at "
              + path.substring(0, start)
              + " must go on with a bucket's name, of letters, digits, dots and hyphens");
    }
    return new S3Path(
        path.substring(0, start) + bucket + "/",
        bucket,
        slash < 0 ? "" : path.substring(slash + 1));
  }

  /** For a path that must be a file's. */
  static S3Path ofFile(String path) {
    S3Path parsed = parse(path);
    if (parsed.key.isEmpty()) {
      throw Kind.INVALID_ARGUMENT.error(path + " is a bucket, and not a file in one");
    }
    return parsed;
  }

  @Override
  public String toString() {
    return root + key;
  }
}
