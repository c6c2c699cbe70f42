package org.ducklakejdbc.metadata;

/**
 * Where a lake's files are. Both paths end in a slash.
 *
 * @param stored the data path as the catalog has it
 * @param path the complete path that this connection uses for it
 */
public record DataFolder(String stored, String path) {
  /**
   * The complete path of a file or folder. One that was stored whole moves with the data folder if
   * it is inside.
   */
  public String resolve(StoredPath child, String parentFolder) {
    if (child.relative()) {
      return parentFolder + child.text();
    }
    return child.text().startsWith(stored)
        ? path + child.text().substring(stored.length())
        : child.text();
  }
}
