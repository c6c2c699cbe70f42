package org.ducklakejdbc.tck.differential;

import java.util.List;

/** A statement as a client sends it. A {@code maxRows} of 0 sets no limit. */
record Request(String sql, List<Object> parameters, int maxRows) {
  Request(String sql) {
    this(sql, List.of(), 0);
  }
}
