package org.ducklakejdbc.metadata;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table or a view, which share one namespace. */
public sealed interface Relation extends SchemaMember permits Table, View {
  /** The key of the tag that holds a comment. */
  String COMMENT = "comment";

  Map<String, String> tags();

  Relation withName(long schemaId, String name);

  Relation withTags(Map<String, String> tags);

  default @Nullable String comment() {
    return tags().get(COMMENT);
  }
}
