package org.ducklakejdbc.jdbc;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.ShardingKey;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.ducklakejdbc.jdbc.metadata.ClientInfo;
import org.ducklakejdbc.jdbc.resultset.LakeResultSet;
import org.ducklakejdbc.jdbc.support.Parameters;
import org.ducklakejdbc.jdbc.support.SelfWrapper;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.session.GeneratedKeys;
import org.jspecify.annotations.Nullable;

/** The parts of a connection that need no session: overloads, factories and remembered values. */
abstract class BaseConnection implements Connection, SelfWrapper {
  private final Warnings warnings = new Warnings();
  private final Properties clientInfo = new Properties();
  private volatile int holdability = ResultSet.HOLD_CURSORS_OVER_COMMIT;

  abstract void checkOpen() throws SQLException;

  abstract PreparedStatement prepare(String sql, int holdability, GeneratedKeys keys)
      throws SQLException;

  final void warn(String message) {
    warnings.add(message);
  }

  /** Downgrades a request for a scrollable or updatable result, with a warning, as JDBC asks. */
  final void checkResultKind(int type, int concurrency, int holdability) throws SQLException {
    checkOpen();
    Checks.oneOf(
        type,
        "a result set type",
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.TYPE_SCROLL_INSENSITIVE,
        ResultSet.TYPE_SCROLL_SENSITIVE);
    Checks.oneOf(
        concurrency,
        "a result set concurrency",
        ResultSet.CONCUR_READ_ONLY,
        ResultSet.CONCUR_UPDATABLE);
    Checks.holdability(holdability);
    if (type != ResultSet.TYPE_FORWARD_ONLY) {
      warn("Results cannot scroll; the statement gives forward-only ones.");
    }
    if (concurrency != ResultSet.CONCUR_READ_ONLY) {
      warn("Results cannot be updated; the statement gives read-only ones.");
    }
  }

  @Override
  public final Statement createStatement() throws SQLException {
    return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public final Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, holdability);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, holdability);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return prepare(sql, holdability, Checks.keys(keys));
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int[] keyColumns)
      throws SQLException {
    return prepare(sql, holdability, Checks.keys(keyColumns));
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, String[] keyColumns)
      throws SQLException {
    return prepare(sql, holdability, Checks.keys(keyColumns));
  }

  @Override
  public final CallableStatement prepareCall(String sql) throws SQLException {
    return prepareCall(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public final CallableStatement prepareCall(String sql, int type, int concurrency)
      throws SQLException {
    return prepareCall(sql, type, concurrency, holdability);
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.chain();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public final int getHoldability() throws SQLException {
    checkOpen();
    return holdability;
  }

  @Override
  public final void setHoldability(int holdability) throws SQLException {
    checkOpen();
    Checks.holdability(holdability);
    this.holdability = holdability;
  }

  @Override
  public final Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public final void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    checkOpen();
    SqlErrors.refuseTypeMap(map);
  }

  @Override
  public final @Nullable String getClientInfo(String name) throws SQLException {
    checkOpen();
    return ClientInfo.isKnown(name) ? clientInfo.getProperty(name) : null;
  }

  @Override
  public final Properties getClientInfo() throws SQLException {
    checkOpen();
    return (Properties) clientInfo.clone();
  }

  @Override
  public final void setClientInfo(String name, @Nullable String value)
      throws SQLClientInfoException {
    checkOpenForClientInfo();
    if (!ClientInfo.isKnown(name)) {
      warn("There is no client info named " + name + "; it was ignored.");
    } else if (value == null) {
      clientInfo.remove(name);
    } else {
      clientInfo.setProperty(name, value);
    }
  }

  @Override
  public final void setClientInfo(@Nullable Properties properties) throws SQLClientInfoException {
    checkOpenForClientInfo();
    clientInfo.clear();
    if (properties == null) {
      return;
    }
    for (String name : properties.stringPropertyNames()) {
      setClientInfo(name, properties.getProperty(name));
    }
  }

  private void checkOpenForClientInfo() throws SQLClientInfoException {
    try {
      checkOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
  }

  @Override
  public final Array createArrayOf(String elementType, Object[] elements) throws SQLException {
    checkOpen();
    Checks.notNull(elementType, "The type");
    Checks.notNull(elements, "The array of elements");
    return SqlErrors.call(() -> Parameters.array(elementType, elements, LakeResultSet::new));
  }

  @Override
  public final Struct createStruct(String type, Object[] attributes) throws SQLException {
    checkOpen();
    Checks.notNull(type, "The type");
    Checks.notNull(attributes, "The array of attributes");
    return SqlErrors.call(() -> Parameters.struct(type, attributes, LakeResultSet::new));
  }

  @Override
  public final Blob createBlob() throws SQLException {
    checkOpen();
    return Parameters.createBlob();
  }

  @Override
  public final Clob createClob() throws SQLException {
    checkOpen();
    return Parameters.createClob();
  }

  @Override
  public final NClob createNClob() throws SQLException {
    checkOpen();
    return Parameters.createClob();
  }

  @Override
  public final SQLXML createSQLXML() throws SQLException {
    checkOpen();
    throw SqlErrors.unsupported("The type SQLXML");
  }

  @Override
  public final void setShardingKey(ShardingKey key) throws SQLException {
    throw SqlErrors.unsupported("Sharding");
  }

  @Override
  public final void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
    setShardingKey(key);
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, int timeout) throws SQLException {
    throw SqlErrors.unsupported("Sharding");
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int timeout)
      throws SQLException {
    return setShardingKeyIfValid(key, timeout);
  }
}
