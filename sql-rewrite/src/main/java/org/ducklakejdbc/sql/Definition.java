package org.ducklakejdbc.sql;

import java.util.List;
import org.ducklakejdbc.sql.query.Expression;
import org.jspecify.annotations.Nullable;

/** A statement that creates, alters or drops an object. */
public sealed interface Definition extends Write {
  /** What CREATE does if the name is taken. */
  enum IfExists {
    FAIL,
    SKIP,
    REPLACE;

    static IfExists of(boolean orReplace, boolean ifNotExists) {
      return orReplace ? REPLACE : ifNotExists ? SKIP : FAIL;
    }
  }

  /** What a statement calls an object. */
  enum Noun {
    SCHEMA,
    TABLE,
    VIEW,
    /** A scalar macro or, if there is none of the name, a table macro. */
    MACRO,
    TABLE_MACRO,
    COLUMN
  }

  /** CREATE SCHEMA. */
  record CreateSchema(List<String> name, IfExists ifExists) implements Definition {}

  /** CREATE TABLE with a list of columns, and its PARTITIONED BY, SORTED BY and WITH clauses. */
  record CreateTable(
      List<String> name,
      IfExists ifExists,
      List<ColumnDefinition> columns,
      List<Alteration> clauses)
      implements Definition {}

  /** CREATE TABLE AS, with names for the first of the query's columns. */
  record CreateTableAs(
      List<String> name,
      IfExists ifExists,
      List<String> columnNames,
      List<Alteration> clauses,
      String query,
      boolean withData)
      implements Definition {}

  /** A column in CREATE TABLE or ADD COLUMN. */
  record ColumnDefinition(
      String name, String type, boolean nullable, @Nullable Expression defaultValue) {}

  /** CREATE VIEW. */
  record CreateView(List<String> name, IfExists ifExists, List<String> columnNames, String query)
      implements Definition {}

  /** CREATE MACRO. */
  record CreateMacro(
      List<String> name, IfExists ifExists, boolean returnsTable, List<Overload> overloads)
      implements Definition {}

  /** One signature of a macro, and its body. */
  record Overload(List<Parameter> parameters, String sql) {}

  /** A parameter of a macro. */
  record Parameter(String name, @Nullable String type, @Nullable Expression defaultValue) {}

  /** DROP of one or more objects. */
  record Drop(Noun noun, List<List<String>> names, boolean ifExists, boolean cascade)
      implements Definition {}

  /** ALTER. Anything but a table can only be renamed. */
  record Alter(Noun noun, List<String> name, boolean ifExists, List<Alteration> steps)
      implements Definition {}

  /** COMMENT ON; a null text removes the comment. */
  record Comment(Noun noun, List<String> name, Expression text) implements Definition {}
}
