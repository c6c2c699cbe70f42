package org.ducklakejdbc.engine;

import java.nio.ByteBuffer;
import java.util.ArrayList;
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
  private static final int STRING_BYTES = 16;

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
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (rows.size() < output.capacity() && scan.rows.hasNext()) {
      rows.add(scan.rows.next());
    }
    for (int i = 0; i < scan.columns.size() && !rows.isEmpty(); i++) {
      fill(output.vector(i), rows, scan.columns.get(i).intValue());
    }
    return rows.size();
  }

  private static void fill(
      DuckDBWritableVector vector, List<List<@Nullable String>> rows, int column) {
    ByteBuffer strings = Internals.open(vector);
    for (int row = 0; row < rows.size(); row++) {
      String value = rows.get(row).get(column);
      if (value == null) {
        vector.setNull(row);
      } else if (!putShort(value, strings, row * STRING_BYTES)) {
        vector.setString(row, value);
      }
    }
  }

  /** The engine keeps a short string in its slot, after its length, which saves a native call. */
  private static boolean putShort(String value, ByteBuffer strings, int slot) {
    if (value.length() > STRING_BYTES - Integer.BYTES) {
      return false;
    }
    strings.putLong(slot, 0).putLong(slot + Long.BYTES, 0).putInt(slot, value.length());
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) > 0x7F) {
        return false;
      }
      strings.put(slot + Integer.BYTES + i, (byte) value.charAt(i));
    }
    return true;
  }
}
