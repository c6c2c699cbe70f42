package org.ducklakejdbc.jdbc.resultset;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.ducklakejdbc.jdbc.support.JdbcTypes;
import org.ducklakejdbc.jdbc.support.SelfWrapper;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.result.Origins;
import org.ducklakejdbc.result.Origins.Origin;
import org.ducklakejdbc.result.ResultColumn;
import org.jspecify.annotations.Nullable;

/** The columns of a result. */
public final class LakeResultSetMetaData implements ResultSetMetaData, SelfWrapper {
  private final List<ResultColumn> columns;
  private final Origins origins;
  private @Nullable Map<Integer, Origin> traced;

  public LakeResultSetMetaData(List<ResultColumn> columns, Origins origins) {
    this.columns = List.copyOf(columns);
    this.origins = origins;
  }

  private @Nullable Origin origin(int index) throws SQLException {
    column(index);
    if (traced == null) {
      traced = SqlErrors.call(() -> origins.of(columns));
    }
    return traced.get(index - 1);
  }

  private ResultColumn column(int index) throws SQLException {
    if (index < 1 || index > columns.size()) {
      throw SqlErrors.noSuchColumn(index, columns.size());
    }
    return columns.get(index - 1);
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int index) throws SQLException {
    return column(index).name();
  }

  @Override
  public String getColumnName(int index) throws SQLException {
    return getColumnLabel(index);
  }

  @Override
  public int getColumnType(int index) throws SQLException {
    return JdbcTypes.code(column(index).type());
  }

  @Override
  public String getColumnTypeName(int index) throws SQLException {
    return column(index).type().name();
  }

  @Override
  public String getColumnClassName(int index) throws SQLException {
    return JdbcTypes.className(column(index).type());
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return JdbcTypes.precision(column(index).type());
  }

  @Override
  public int getScale(int index) throws SQLException {
    return JdbcTypes.scale(column(index).type());
  }

  @Override
  public int getColumnDisplaySize(int index) throws SQLException {
    return JdbcTypes.displaySize(column(index).type());
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return JdbcTypes.isSigned(column(index).type());
  }

  @Override
  public boolean isCaseSensitive(int index) throws SQLException {
    return JdbcTypes.isCaseSensitive(column(index).type());
  }

  @Override
  public boolean isReadOnly(int index) throws SQLException {
    return !isWritable(index);
  }

  /** Not under an alias, since a tool would write to the table's column of that name. */
  @Override
  public boolean isWritable(int index) throws SQLException {
    Origin origin = origin(index);
    return origin != null && Names.same(origin.column(), column(index).name());
  }

  @Override
  public String getCatalogName(int index) throws SQLException {
    Origin origin = origin(index);
    return origin == null ? "" : origin.catalog();
  }

  @Override
  public String getSchemaName(int index) throws SQLException {
    Origin origin = origin(index);
    return origin == null ? "" : origin.schema();
  }

  @Override
  public String getTableName(int index) throws SQLException {
    Origin origin = origin(index);
    return origin == null ? "" : origin.table();
  }

  @Override
  public int isNullable(int index) throws SQLException {
    Origin origin = origin(index);
    return origin == null || origin.nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSearchable(int index) throws SQLException {
    column(index);
    return true;
  }

  @Override
  public boolean isAutoIncrement(int index) throws SQLException {
    column(index);
    return false;
  }

  @Override
  public boolean isCurrency(int index) throws SQLException {
    column(index);
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int index) throws SQLException {
    column(index);
    return false;
  }
}
