package org.ducklakejdbc.sql.escape;

import java.util.Optional;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;

/** The types of <code>{fn CONVERT(value, type)}</code>, by their names in JDBC. */
public final class EscapeTypes {
  private EscapeTypes() {}

  /** DuckDB's name for a type, which may be written with or without {@code SQL_}. */
  public static Optional<String> find(String jdbcName) {
    return Optional.ofNullable(
        switch (Names.fold(jdbcName).replaceFirst("^sql_", "")) {
          case "bit", "boolean" -> "BOOLEAN";
          case "tinyint" -> "TINYINT";
          case "smallint" -> "SMALLINT";
          case "integer" -> "INTEGER";
          case "bigint" -> "BIGINT";
          case "real" -> "FLOAT";
          case "float", "double" -> "DOUBLE";
          // A plain DECIMAL would keep three places.
          case "decimal", "numeric" -> "DECIMAL(38,10)";
          case "char", "varchar", "longvarchar", "clob" -> "VARCHAR";
          case "nchar", "nvarchar", "longnvarchar", "nclob" -> "VARCHAR";
          case "binary", "varbinary", "longvarbinary", "blob" -> "BLOB";
          case "date" -> "DATE";
          case "time" -> "TIME";
          case "timestamp" -> "TIMESTAMP";
          case "time_with_timezone" -> "TIMETZ";
          case "timestamp_with_timezone" -> "TIMESTAMPTZ";
          default -> null;
        });
  }

  static String named(String jdbcName) {
    return find(jdbcName)
        .orElseThrow(() -> Kind.UNSUPPORTED.error("{fn CONVERT} has no type " + jdbcName));
  }
}
