package org.ducklakejdbc.metadata;

import java.util.UUID;
import java.util.regex.Pattern;

/** A path as a catalog stores it: relative to the level above, or complete. */
public record StoredPath(String text, boolean relative) {
  /** What a NULL path means: the same folder as the level above. */
  public static final StoredPath INHERITED = new StoredPath("", true);

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9_-]+");

  /** The folder of a new schema or table: its name if that is safe in any store, else its UUID. */
  public static StoredPath folderFor(String name, UUID uuid) {
    return new StoredPath((PLAIN_NAME.matcher(name).matches() ? name : uuid) + "/", true);
  }

  public String under(String parentFolder) {
    return relative ? parentFolder + text : text;
  }
}
