package org.ducklakejdbc.metadata;

import java.util.List;

/** One step of a transaction. */
public sealed interface Change {
  /** Creates an object. */
  record Define(LakeObject object) implements Change {}

  /** Drops an object. */
  record Drop(LakeObject object) implements Change {}

  /** Adds files to a table. */
  record Append(long tableId, List<NewFile> files) implements Change {}
}
