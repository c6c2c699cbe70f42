package org.ducklakejdbc.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.ducklakejdbc.jdbc.support.SqlErrors;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.sql.Command;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement that may also be <code>{? = call f(…)}</code>. Nothing else in SQL has an
 * output parameter.
 */
final class LakeCallableStatement extends OutputGetters {
  private final int outputs;
  private boolean registered;
  private @Nullable ResultSet returned;

  LakeCallableStatement(
      LakeConnection connection, List<Command> commands, int holdability, boolean returnsValue) {
    super(connection, commands, holdability);
    this.outputs = returnsValue ? 1 : 0;
  }

  @Override
  int outputCount() {
    return outputs;
  }

  @Override
  public void registerOutParameter(int index, int type) throws SQLException {
    checkOutput(index);
    registered = true;
  }

  private void checkOutput(int index) throws SQLException {
    checkIndex(index);
    if (index > outputs) {
      throw SqlErrors.toSql(
          Kind.WRONG_PARAMETERS.error(
              "Parameter " + index + " is no output: only the first of {? = call …} is."));
    }
  }

  @Override
  ResultSet output(int index) throws SQLException {
    checkOutput(index);
    if (returned == null) {
      throw SqlErrors.cursorState("The call has not run, or has failed.");
    }
    return returned;
  }

  @Override
  public boolean wasNull() throws SQLException {
    return output(1).wasNull();
  }

  @Override
  public boolean execute() throws SQLException {
    if (outputs == 0) {
      return super.execute();
    }
    checkOpen();
    if (!registered) {
      throw SqlErrors.toSql(
          Kind.WRONG_PARAMETERS.error("Parameter 1 is an output; call registerOutParameter."));
    }
    returned = null;
    ResultSet row = executeQuery();
    row.next();
    returned = row;
    return getMoreResults(KEEP_CURRENT_RESULT);
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    if (outputs == 0) {
      return super.executeLargeUpdate();
    }
    execute();
    return 0;
  }
}
