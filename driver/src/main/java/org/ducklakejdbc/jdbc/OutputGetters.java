package org.ducklakejdbc.jdbc;

import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.sql.Command;
import org.jspecify.annotations.Nullable;

/**
 * The getters of a callable statement, which convert as those of a result set do. So the type that
 * is registered for an output does not matter.
 */
abstract class OutputGetters extends NamedParameterRefusals {
  OutputGetters(LakeConnection connection, List<Command> commands, int holdability) {
    super(connection, commands, holdability);
  }

  /** A result set that is on the row whose first column is this parameter's value. */
  abstract ResultSet output(int index) throws SQLException;

  @Override
  public final void registerOutParameter(int index, int type, int scale) throws SQLException {
    registerOutParameter(index, Types.OTHER);
  }

  @Override
  public final @Nullable String getString(int index) throws SQLException {
    return output(index).getString(1);
  }

  @Override
  public final boolean getBoolean(int index) throws SQLException {
    return output(index).getBoolean(1);
  }

  @Override
  public final byte getByte(int index) throws SQLException {
    return output(index).getByte(1);
  }

  @Override
  public final short getShort(int index) throws SQLException {
    return output(index).getShort(1);
  }

  @Override
  public final int getInt(int index) throws SQLException {
    return output(index).getInt(1);
  }

  @Override
  public final long getLong(int index) throws SQLException {
    return output(index).getLong(1);
  }

  @Override
  public final float getFloat(int index) throws SQLException {
    return output(index).getFloat(1);
  }

  @Override
  public final double getDouble(int index) throws SQLException {
    return output(index).getDouble(1);
  }

  @Deprecated
  @Override
  public final @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    return output(index).getBigDecimal(1, scale);
  }

  @Override
  public final byte @Nullable [] getBytes(int index) throws SQLException {
    return output(index).getBytes(1);
  }

  @Override
  public final @Nullable Date getDate(int index) throws SQLException {
    return output(index).getDate(1);
  }

  @Override
  public final @Nullable Time getTime(int index) throws SQLException {
    return output(index).getTime(1);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int index) throws SQLException {
    return output(index).getTimestamp(1);
  }

  @Override
  public final @Nullable Object getObject(int index) throws SQLException {
    return output(index).getObject(1);
  }

  @Override
  public final @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
    return output(index).getBigDecimal(1);
  }

  @Override
  public final @Nullable Object getObject(int index, Map<String, Class<?>> typeMap)
      throws SQLException {
    return output(index).getObject(1, typeMap);
  }

  @Override
  public final @Nullable Ref getRef(int index) throws SQLException {
    return output(index).getRef(1);
  }

  @Override
  public final @Nullable Blob getBlob(int index) throws SQLException {
    return output(index).getBlob(1);
  }

  @Override
  public final @Nullable Clob getClob(int index) throws SQLException {
    return output(index).getClob(1);
  }

  @Override
  public final @Nullable Array getArray(int index) throws SQLException {
    return output(index).getArray(1);
  }

  @Override
  public final @Nullable Date getDate(int index, Calendar calendar) throws SQLException {
    return output(index).getDate(1, calendar);
  }

  @Override
  public final @Nullable Time getTime(int index, Calendar calendar) throws SQLException {
    return output(index).getTime(1, calendar);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int index, Calendar calendar) throws SQLException {
    return output(index).getTimestamp(1, calendar);
  }

  @Override
  public final void registerOutParameter(int index, int type, String typeName) throws SQLException {
    registerOutParameter(index, Types.OTHER);
  }

  @Override
  public final @Nullable URL getURL(int index) throws SQLException {
    return output(index).getURL(1);
  }

  @Override
  public final @Nullable RowId getRowId(int index) throws SQLException {
    return output(index).getRowId(1);
  }

  @Override
  public final @Nullable NClob getNClob(int index) throws SQLException {
    return output(index).getNClob(1);
  }

  @Override
  public final @Nullable SQLXML getSQLXML(int index) throws SQLException {
    return output(index).getSQLXML(1);
  }

  @Override
  public final @Nullable String getNString(int index) throws SQLException {
    return output(index).getNString(1);
  }

  @Override
  public final @Nullable Reader getNCharacterStream(int index) throws SQLException {
    return output(index).getNCharacterStream(1);
  }

  @Override
  public final @Nullable Reader getCharacterStream(int index) throws SQLException {
    return output(index).getCharacterStream(1);
  }

  @Override
  public final <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
    return output(index).getObject(1, type);
  }

  @Override
  public final void registerOutParameter(int index, SQLType type) throws SQLException {
    registerOutParameter(index, Types.OTHER);
  }

  @Override
  public final void registerOutParameter(int index, SQLType type, int scale) throws SQLException {
    registerOutParameter(index, Types.OTHER);
  }

  @Override
  public final void registerOutParameter(int index, SQLType type, String typeName)
      throws SQLException {
    registerOutParameter(index, Types.OTHER);
  }
}
