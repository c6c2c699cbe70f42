package org.ducklakejdbc.result;

import java.util.List;
import java.util.Map;

/**
 * Which columns of a result come straight from a table. Few clients ask, so it is found out late.
 */
public interface Origins {
  Origins UNKNOWN = columns -> Map.of();

  /**
   * A table's column.
   *
   * @param nullable whether the result's column is, which an outer join makes it
   */
  record Origin(String catalog, String schema, String table, String column, boolean nullable) {}

  /** By position, from 0. */
  Map<Integer, Origin> of(List<ResultColumn> columns);
}
