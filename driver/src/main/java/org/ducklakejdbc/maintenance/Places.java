package org.ducklakejdbc.maintenance;

import java.io.File;
import java.util.Map;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.storage.LocalFiles;

/** Compares paths as their stores resolve them. */
final class Places {
  private static final Map<String, String> SAME_SCHEMES =
      Map.of("s3a", "s3", "s3n", "s3", "gcs", "gs");

  private Places() {}

  /** One spelling for a file: local ones without links or dots, as far as they exist. */
  static String real(String path) {
    if (!StoredPath.isUrl(path)) {
      return LocalFiles.slashed(LocalFiles.real(path));
    }
    int end = path.indexOf("://");
    String scheme = Names.fold(path.substring(0, end));
    return SAME_SCHEMES.getOrDefault(scheme, scheme) + path.substring(end);
  }

  /** Ends in a slash. */
  static String realFolder(String path) {
    String real = real(path);
    return real.endsWith("/") ? real : real + "/";
  }

  static String nameOf(String path) {
    return path.substring(
        Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
  }
}
