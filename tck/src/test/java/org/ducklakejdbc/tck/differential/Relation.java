package org.ducklakejdbc.tck.differential;

import java.util.List;

/**
 * A table or a query, and those of its columns that other generated SQL may name.
 *
 * @param isOrdered whether DuckDB gives its rows in one order only
 */
record Relation(String sql, List<String> numbers, List<String> texts, boolean isOrdered) {
  Relation with(String newSql, boolean ordered) {
    return new Relation(newSql, numbers, texts, ordered);
  }
}
