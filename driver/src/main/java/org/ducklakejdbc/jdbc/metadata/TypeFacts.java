package org.ducklakejdbc.jdbc.metadata;

import java.sql.Types;
import org.ducklakejdbc.jdbc.support.JdbcTypes;
import org.ducklakejdbc.result.SqlType;
import org.jspecify.annotations.Nullable;

/** A type's measures as metadata results give them: null where one does not apply. */
record TypeFacts(
    int code,
    @Nullable Integer size,
    @Nullable Integer digits,
    @Nullable Integer radix,
    @Nullable Integer octets) {
  static TypeFacts of(SqlType type) {
    int code = JdbcTypes.code(type);
    int precision = JdbcTypes.precision(type);
    Integer size = precision == 0 ? null : precision;
    return switch (code) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.NUMERIC,
          Types.DECIMAL ->
          new TypeFacts(code, size, JdbcTypes.scale(type), 10, null);
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> new TypeFacts(code, size, null, 10, null);
      case Types.TIME, Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          new TypeFacts(code, size, JdbcTypes.scale(type), null, null);
      case Types.VARCHAR, Types.VARBINARY, Types.BLOB ->
          new TypeFacts(code, size, null, null, size);
      default -> new TypeFacts(code, size, null, null, null);
    };
  }

  static @Nullable Short asShort(@Nullable Integer value) {
    return value == null ? null : value.shortValue();
  }
}
