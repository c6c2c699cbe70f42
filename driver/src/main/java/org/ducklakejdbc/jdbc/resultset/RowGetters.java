package org.ducklakejdbc.jdbc.resultset;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.ducklakejdbc.jdbc.support.Conversions;
import org.ducklakejdbc.jdbc.support.Numbers;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.result.TypedValue;
import org.jspecify.annotations.Nullable;

/** The getters, which read the current row. */
abstract class RowGetters extends LabelledResultSet {
  private final Rows rows;
  private final SqlType[] types;
  private final Conversions conversions;
  private boolean wasNull;

  private interface Dated<T> {
    T convert(Conversions conversions, Object value, @Nullable Calendar calendar);
  }

  RowGetters(Rows rows, Conversions conversions) {
    this.rows = rows;
    this.types = rows.columns().stream().map(ResultColumn::type).toArray(SqlType[]::new);
    this.conversions = conversions;
  }

  abstract void checkOpen() throws SQLException;

  abstract void checkOnRow() throws SQLException;

  /** Starts to read a cell, and gives its type. */
  private SqlType visit(int column) throws SQLException {
    checkOnRow();
    if (column < 1 || column > types.length) {
      throw SqlErrors.noSuchColumn(column, types.length);
    }
    return types[column - 1];
  }

  private <T> @Nullable T noteNull(@Nullable T value) {
    wasNull = value == null;
    return value;
  }

  private <T> @Nullable T get(int column, Class<T> target) throws SQLException {
    SqlType type = visit(column);
    try {
      Object value = rows.value(column - 1);
      return noteNull(
          value != null && value.getClass() == target
              ? target.cast(value)
              : conversions.to(target, type, value));
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  private long integer(int column, int bits, Class<? extends Number> boxed) throws SQLException {
    if (!visit(column).kind().fitsLong()) {
      Number number = get(column, boxed);
      return number == null ? 0 : number.longValue();
    }
    try {
      wasNull = rows.isNull(column - 1);
      return wasNull ? 0 : Numbers.narrow(rows.longValue(column - 1), bits);
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  private <T> @Nullable T dated(int column, @Nullable Calendar calendar, Dated<T> conversion)
      throws SQLException {
    visit(column);
    try {
      Object cell = rows.value(column - 1);
      Object value = cell instanceof TypedValue typed ? typed.value() : cell;
      return noteNull(value == null ? null : conversion.convert(conversions, value, calendar));
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  @Override
  public final boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public final @Nullable Array getArray(int column) throws SQLException {
    return get(column, Array.class);
  }

  @Override
  public final @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public final @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return get(column, BigDecimal.class);
  }

  @Deprecated
  @Override
  public final @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal number = getBigDecimal(column);
    return number == null ? null : number.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public final @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return get(column, InputStream.class);
  }

  @Override
  public final @Nullable Blob getBlob(int column) throws SQLException {
    return get(column, Blob.class);
  }

  @Override
  public final boolean getBoolean(int column) throws SQLException {
    return Boolean.TRUE.equals(get(column, Boolean.class));
  }

  @Override
  public final byte getByte(int column) throws SQLException {
    return (byte) integer(column, Byte.SIZE, Byte.class);
  }

  @Override
  public final byte @Nullable [] getBytes(int column) throws SQLException {
    return get(column, byte[].class);
  }

  @Override
  public final @Nullable Reader getCharacterStream(int column) throws SQLException {
    return get(column, Reader.class);
  }

  @Override
  public final @Nullable Clob getClob(int column) throws SQLException {
    return get(column, Clob.class);
  }

  @Override
  public final @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public final @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return dated(column, calendar, Conversions::date);
  }

  @Override
  public final double getDouble(int column) throws SQLException {
    if (visit(column).kind() != BaseType.DOUBLE) {
      Double number = get(column, Double.class);
      return number == null ? 0 : number;
    }
    try {
      wasNull = rows.isNull(column - 1);
      return wasNull ? 0 : rows.doubleValue(column - 1);
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  @Override
  public final float getFloat(int column) throws SQLException {
    Float number = get(column, Float.class);
    return number == null ? 0 : number;
  }

  @Override
  public final int getInt(int column) throws SQLException {
    return (int) integer(column, Integer.SIZE, Integer.class);
  }

  @Override
  public final long getLong(int column) throws SQLException {
    return integer(column, Long.SIZE, Long.class);
  }

  @Override
  public final @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return get(column, Reader.class);
  }

  @Override
  public final @Nullable NClob getNClob(int column) throws SQLException {
    return get(column, NClob.class);
  }

  @Override
  public final @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public final @Nullable Object getObject(int column) throws SQLException {
    SqlType type = visit(column);
    try {
      return noteNull(conversions.object(type, rows.value(column - 1)));
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  @Override
  public final @Nullable Object getObject(int column, Map<String, Class<?>> typeMap)
      throws SQLException {
    SqlErrors.refuseTypeMap(typeMap);
    return getObject(column);
  }

  @Override
  public final <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == null) {
      throw SqlErrors.toSql(Kind.INVALID_ARGUMENT.error("The class must not be null."));
    }
    @SuppressWarnings("unchecked") // The class of a primitive has its box for a type argument.
    Class<T> boxed =
        type.isPrimitive() ? (Class<T>) MethodType.methodType(type).wrap().returnType() : type;
    return get(column, boxed);
  }

  @Override
  public final @Nullable Ref getRef(int column) throws SQLException {
    throw SqlErrors.unsupported("The type Ref");
  }

  @Override
  public final @Nullable RowId getRowId(int column) throws SQLException {
    throw SqlErrors.unsupported("The type RowId");
  }

  @Override
  public final @Nullable SQLXML getSQLXML(int column) throws SQLException {
    throw SqlErrors.unsupported("The type SQLXML");
  }

  @Override
  public final short getShort(int column) throws SQLException {
    return (short) integer(column, Short.SIZE, Short.class);
  }

  @Override
  public final @Nullable String getString(int column) throws SQLException {
    visit(column);
    try {
      return noteNull(rows.text(column - 1));
    } catch (RuntimeException e) {
      throw SqlErrors.toSql(e);
    }
  }

  @Override
  public final @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public final @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return dated(column, calendar, Conversions::time);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return dated(column, calendar, Conversions::timestamp);
  }

  @Override
  public final @Nullable URL getURL(int column) throws SQLException {
    return get(column, URL.class);
  }

  @Deprecated
  @Override
  public final @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_16BE));
  }
}
