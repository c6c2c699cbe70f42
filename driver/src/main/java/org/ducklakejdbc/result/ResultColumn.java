package org.ducklakejdbc.result;

import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param origin absent unless the column is known to come straight from a table
 */
public record ResultColumn(String name, SqlType type, @Nullable Origin origin) {
  /** The table that a result column comes from. */
  public record Origin(String catalog, String schema, String table, boolean nullable) {}

  public ResultColumn(String name, SqlType type) {
    this(name, type, null);
  }
}
