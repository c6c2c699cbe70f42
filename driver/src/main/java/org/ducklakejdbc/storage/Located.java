package org.ducklakejdbc.storage;

import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;

/** A file of a lake under its complete path. */
public record Located(String path, StoredFile stored) {
  /** A file of which the catalog knows nothing. */
  public static Located unlisted(String path, long size) {
    return new Located(path, new StoredFile(new StoredPath(path, false), size, null, null));
  }

  public boolean isRemote() {
    return StoredPath.isUrl(path);
  }

  public LakeException damaged(String reason) {
    return LocalFiles.corrupt(path, reason);
  }
}
