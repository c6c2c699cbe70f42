package org.ducklakejdbc.sql;

import java.util.List;
import org.ducklakejdbc.sql.query.Expression;
import org.jspecify.annotations.Nullable;

/** A statement that changes a lake. Expressions are SQL, with parameters as {@code $n}. */
public sealed interface Write {
  /** What CREATE does if the name is taken. */
  enum IfExists {
    FAIL,
    SKIP,
    REPLACE
  }

  /** CREATE SCHEMA. */
  record CreateSchema(List<String> name, IfExists ifExists) implements Write {}

  /** CREATE TABLE with a list of columns. */
  record CreateTable(List<String> name, IfExists ifExists, List<ColumnDefinition> columns)
      implements Write {}

  /** CREATE TABLE AS, with names for the first of the query's columns. */
  record CreateTableAs(
      List<String> name,
      IfExists ifExists,
      List<String> columnNames,
      String query,
      boolean withData)
      implements Write {}

  /** A column in CREATE TABLE. */
  record ColumnDefinition(
      String name, String type, boolean nullable, @Nullable Expression defaultValue) {}

  /**
   * INSERT.
   *
   * @param with the WITH clause before it, or nothing
   * @param columns empty if the statement names none
   */
  record Insert(String with, List<String> table, List<String> columns, boolean byName, Rows rows)
      implements Write {}

  /** What an INSERT inserts. */
  sealed interface Rows {
    /** A VALUES list, in which null stands for DEFAULT. One empty row is DEFAULT VALUES. */
    record Values(List<List<@Nullable String>> rows) implements Rows {}

    /** Any other query. */
    record Select(String query) implements Rows {}
  }
}
