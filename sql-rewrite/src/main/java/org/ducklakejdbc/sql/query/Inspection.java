package org.ducklakejdbc.sql.query;

import java.util.List;

/** A DESCRIBE, SHOW or SUMMARIZE of something other than a query. */
public record Inspection(Subject subject, List<String> name) {
  /** What is asked for. */
  public enum Subject {
    /** The columns of the named table. */
    COLUMNS,
    /** The tables of the named schema or, without a name, of the current ones. */
    TABLES,
    ALL_TABLES,
    SCHEMAS,
    DATABASES
  }
}
