package org.ducklakejdbc.metadata;

/** An object that lives in a schema. */
public sealed interface SchemaMember extends LakeObject permits Relation, Macro {
  long schemaId();
}
