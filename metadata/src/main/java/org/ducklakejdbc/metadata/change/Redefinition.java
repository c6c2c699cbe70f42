package org.ducklakejdbc.metadata.change;

import java.util.Objects;
import org.ducklakejdbc.metadata.LakeObject;
import org.jspecify.annotations.Nullable;

/**
 * An object before and after a transaction. A created one has no before, a dropped one no after.
 */
public record Redefinition(@Nullable LakeObject before, @Nullable LakeObject after) {
  boolean differs() {
    return !Objects.equals(before, after);
  }
}
