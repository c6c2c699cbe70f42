package org.ducklakejdbc.maintenance;

import java.util.List;
import org.ducklakejdbc.metadata.HivePaths;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredPath;

/**
 * A file that a table is to get.
 *
 * @param path where it is now
 * @param stored what the catalog will call it
 * @param folders the {@code key=value} folders above it, up to the lake's own
 */
record Candidate(String path, StoredPath stored, long size, List<HivePaths.Folder> folders) {
  LakeException refusal(String reason) {
    return refusal(Kind.INVALID_DATA, reason);
  }

  LakeException refusal(Kind kind, String reason) {
    return kind.error("Cannot add " + path + ": " + reason);
  }
}
