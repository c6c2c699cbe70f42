package org.ducklakejdbc.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.sql.Types;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.ducklakejdbc.jdbc.support.JdbcTypes;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.jspecify.annotations.Nullable;

/** Rows whose strings and blobs are cut to a number of bytes, as {@code setMaxFieldSize} asks. */
record ClippedRows(Rows rows, int maxBytes) implements Rows {
  @Override
  public List<ResultColumn> columns() {
    return rows.columns();
  }

  @Override
  public boolean next() {
    return rows.next();
  }

  @Override
  public @Nullable Object value(int column) {
    Object value = rows.value(column);
    int code = JdbcTypes.code(columns().get(column).type());
    if (code == Types.VARCHAR && value instanceof String text) {
      // The encoder stops before a character that does not fit whole.
      CharBuffer letters = CharBuffer.wrap(text);
      ByteBuffer room = ByteBuffer.allocate((int) Math.min(maxBytes, 3L * text.length()));
      UTF_8.newEncoder().encode(letters, room, true);
      return text.substring(0, letters.position());
    } else if (code == Types.VARBINARY && value instanceof byte[] bytes) {
      return Arrays.copyOf(bytes, Math.min(bytes.length, maxBytes));
    }
    return value;
  }

  @Override
  public ZoneId zone() {
    return rows.zone();
  }

  @Override
  public void close() {
    rows.close();
  }
}
