package org.ducklakejdbc.tck.pruning;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.tck.harness.Sql;

/** A piece of SQL and the values of its parameters. */
record Fragment(String sql, List<Object> parameters) {
  /** Fills each {@code %s} with a part: another fragment, or anything else as its text. */
  static Fragment of(String template, Object... parts) {
    List<Object> parameters = new ArrayList<>();
    Object[] texts = parts.clone();
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof Fragment fragment) {
        texts[i] = fragment.sql;
        parameters.addAll(fragment.parameters);
      }
    }
    return new Fragment(template.formatted(texts), parameters);
  }

  static Fragment bound(Object value) {
    return new Fragment("?", Arrays.asList(value));
  }

  List<String> sortedRows(Connection connection) throws SQLException {
    return Sql.rows(connection, sql, parameters.toArray()).stream().sorted().toList();
  }

  @Override
  public String toString() {
    return sql
        + " -- "
        + parameters.stream()
            .map(p -> p == null ? null : p.getClass().getSimpleName() + " " + p)
            .toList();
  }
}
