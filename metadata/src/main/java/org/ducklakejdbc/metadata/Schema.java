package org.ducklakejdbc.metadata;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A schema. From format 1.1 it may be nested in another. */
public record Schema(long id, UUID uuid, @Nullable Long parentId, String name, StoredPath path)
    implements LakeObject {
  public static final String MAIN = "main";
}
