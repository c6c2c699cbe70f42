package org.ducklakejdbc.metadata;

/**
 * A schema, table, view or macro. All draw their ids from one counter. Until it is committed, a new
 * object has a negative id.
 */
public sealed interface LakeObject permits Schema, SchemaMember {
  long id();

  String name();
}
