package org.ducklakejdbc.jdbc;

import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.jdbc.resultset.LakeResultSetMetaData;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.BaseType;
import org.ducklakejdbc.result.Description;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.SqlType;
import org.ducklakejdbc.session.GeneratedKeys;
import org.ducklakejdbc.sql.Command;
import org.jspecify.annotations.Nullable;

/**
 * Parsed SQL and its parameters. Names are resolved anew at each execution, so it is never stale.
 */
class LakePreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final SessionGate gate;
  private final List<Command> commands;
  private final GeneratedKeys keys;
  private final @Nullable Object[] values;
  private final @Nullable Description[] descriptions;

  LakePreparedStatement(
      LakeConnection connection, List<Command> commands, int holdability, GeneratedKeys keys) {
    super(connection, holdability);
    this.keys = keys;
    this.gate = connection.gate();
    this.commands = commands;
    this.values = new Object[Submission.parameterCount(commands)];
    this.descriptions = new Description[commands.size()];
    Arrays.fill(values, UNSET);
  }

  @Override
  Submission submission(@Nullable String sql) throws SQLException {
    throw SqlErrors.toSql(
        Kind.INVALID_STATEMENT.error(
            "A PreparedStatement runs its own SQL only. Use a Statement for other SQL."));
  }

  @Override
  GeneratedKeys keysOfBatch() {
    return keys;
  }

  /** The statements with the values that are set now. */
  private Submission submission() throws SQLException {
    checkOpen();
    for (int i = 0; i < values.length; i++) {
      if (values[i] == UNSET) {
        throw SqlErrors.toSql(
            Kind.WRONG_PARAMETERS.error("Parameter " + (outputCount() + i + 1) + " has no value."));
      }
    }
    List<@Nullable Object> parameters = Arrays.asList(values.clone());
    return session -> Submission.bind(commands, parameters);
  }

  @Override
  void bind(int index, @Nullable Object value) throws SQLException {
    checkIndex(index);
    if (index <= outputCount()) {
      throw SqlErrors.toSql(
          Kind.WRONG_PARAMETERS.error("Parameter " + index + " is an output, and takes no value."));
    }
    values[index - outputCount() - 1] = value;
  }

  /** How many parameters come before those of the SQL, and receive its result's columns. */
  int outputCount() {
    return 0;
  }

  int parameterCount() {
    return outputCount() + values.length;
  }

  void checkIndex(int index) throws SQLException {
    checkOpen();
    if (index < 1 || index > parameterCount()) {
      throw SqlErrors.toSql(
          Kind.WRONG_PARAMETERS.error(
              "There is no parameter "
                  + index
                  + ": the statement has "
                  + parameterCount()
                  + ", counted from 1."));
    }
  }

  /** The type that the SQL gives a parameter; the NULL type if it takes that of its value. */
  SqlType parameterType(int index) throws SQLException {
    checkIndex(index);
    if (index <= outputCount()) {
      return describe(0).columns().stream()
          .map(ResultColumn::type)
          .findFirst()
          .orElse(SqlType.of(BaseType.NULL));
    }
    int command = 0;
    int position = index - outputCount() - 1;
    while (position >= commands.get(command).parameterCount()) {
      position -= commands.get(command++).parameterCount();
    }
    List<@Nullable SqlType> types = describe(command).parameters();
    SqlType type = position < types.size() ? types.get(position) : null;
    return type == null ? SqlType.of(BaseType.NULL) : type;
  }

  private Description describe(int command) throws SQLException {
    Description description = descriptions[command];
    if (description == null) {
      description = gate.call(session -> session.describe(commands.get(command)));
      descriptions[command] = description;
    }
    return description;
  }

  @Override
  public boolean execute() throws SQLException {
    return execute(submission(), keys);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return executeQuery(submission());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return executeUpdate(submission(), keys);
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(submission());
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(values, UNSET);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new LakeParameterMetaData(this);
  }

  /** The columns of the open result, or else those that {@code executeQuery} would give now. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet current = getResultSet();
    if (current != null && !current.isClosed()) {
      return current.getMetaData();
    }
    for (int i = commands.size() - 1; i >= 0; i--) {
      Command command = commands.get(i);
      if (command.returnsRows()) {
        Description now = gate.call(session -> session.describe(command));
        if (!now.columns().isEmpty()) {
          return new LakeResultSetMetaData(
              complexTypesAsText() ? TextRows.describe(now.columns()) : now.columns(),
              now.origins());
        }
      }
    }
    return null;
  }
}
