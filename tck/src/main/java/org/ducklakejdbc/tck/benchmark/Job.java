package org.ducklakejdbc.tck.benchmark;

import java.sql.SQLException;
import java.util.List;

/** Work whose result is known beforehand. */
public interface Job {
  String name();

  /** What every operation must return in this round, worked out without any lake. */
  List<String> expected(int round) throws SQLException;
}
