package org.ducklakejdbc.engine;

import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The table function that reads lent rows. */
final class RowsFunction implements DuckDBTableFunction<Long, RowsFunction.Scan, Object> {
  private final LentData lent;

  /** The rows still to give, and which of their columns the query reads. */
  record Scan(Iterator<? extends List<@Nullable String>> rows, List<Long> columns) {}

  RowsFunction(LentData lent) {
    this.lent = lent;
  }

  /** Keeps the handle and not the rows, because a plan can outlive the loan. */
  @Override
  public Long bind(DuckDBTableFunctionBindInfo info) {
    long handle = info.getParameter(0).getLong();
    LentData.Table table = lent.get(handle, LentData.Table.class);
    for (int column = 0; column < table.columnCount(); column++) {
      info.addResultColumn("c" + column, DuckDBColumnType.VARCHAR);
    }
    info.setCardinality(table.rows().size(), true);
    return handle;
  }

  @Override
  public Scan init(DuckDBTableFunctionInitInfo info) {
    info.setMaxThreads(1);
    return new Scan(
        lent.get(info.<Long>getBindData(), LentData.Table.class).rows().iterator(),
        LongStream.range(0, info.getColumnCount()).mapToObj(info::getColumnIndex).toList());
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    Scan scan = info.getInitData();
    int count = 0;
    for (; count < output.capacity() && scan.rows.hasNext(); count++) {
      List<@Nullable String> row = scan.rows.next();
      for (int i = 0; i < scan.columns.size(); i++) {
        String value = row.get(scan.columns.get(i).intValue());
        DuckDBWritableVector vector = output.vector(i);
        if (value == null) {
          vector.setNull(count);
        } else {
          vector.setString(count, value);
        }
      }
    }
    return count;
  }
}
