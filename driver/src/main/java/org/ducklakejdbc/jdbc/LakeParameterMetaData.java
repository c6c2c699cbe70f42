package org.ducklakejdbc.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import org.ducklakejdbc.jdbc.support.JdbcTypes;
import org.ducklakejdbc.jdbc.support.SelfWrapper;
import org.ducklakejdbc.result.SqlType;

/** A statement's parameters. The count is known at once; types are looked up when first asked. */
final class LakeParameterMetaData implements ParameterMetaData, SelfWrapper {
  private final LakePreparedStatement statement;

  LakeParameterMetaData(LakePreparedStatement statement) {
    this.statement = statement;
  }

  @Override
  public int getParameterCount() {
    return statement.parameterCount();
  }

  @Override
  public int isNullable(int index) throws SQLException {
    statement.checkIndex(index);
    return parameterNullableUnknown;
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return JdbcTypes.isSigned(type(index));
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return JdbcTypes.precision(type(index));
  }

  @Override
  public int getScale(int index) throws SQLException {
    return JdbcTypes.scale(type(index));
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return JdbcTypes.code(type(index));
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return type(index).name();
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return JdbcTypes.className(type(index));
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    statement.checkIndex(index);
    return index <= statement.outputCount() ? parameterModeOut : parameterModeIn;
  }

  private SqlType type(int index) throws SQLException {
    return statement.parameterType(index);
  }
}
