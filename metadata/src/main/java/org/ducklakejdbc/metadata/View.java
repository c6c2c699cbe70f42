package org.ducklakejdbc.metadata;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A view.
 *
 * @param sql the query, in which {@link #CATALOG_PLACEHOLDER} stands for the lake's name
 * @param columnComments comments by column name
 */
public record View(
    long id,
    UUID uuid,
    long schemaId,
    String name,
    String sql,
    List<String> columnAliases,
    Map<String, String> tags,
    Map<String, String> columnComments)
    implements Relation {
  public static final String CATALOG_PLACEHOLDER = "{DUCKLAKE_CATALOG}";

  @Override
  public View withName(long otherSchemaId, String other) {
    return new View(id, uuid, otherSchemaId, other, sql, columnAliases, tags, columnComments);
  }

  @Override
  public View withTags(Map<String, String> others) {
    return new View(id, uuid, schemaId, name, sql, columnAliases, others, columnComments);
  }

  public View withColumnComments(Map<String, String> others) {
    return new View(id, uuid, schemaId, name, sql, columnAliases, tags, others);
  }
}
