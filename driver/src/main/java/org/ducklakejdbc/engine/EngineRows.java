package org.ducklakejdbc.engine;

import java.time.ZoneId;
import java.util.List;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.Rows;
import org.jspecify.annotations.Nullable;

/** The rows of a statement, decoded cell by cell from its batches. */
final class EngineRows implements Rows {
  private final List<ResultColumn> columns;
  private final Layout[] layouts;
  private final Feed feed;
  private final ZoneId zone;
  private Vector[] vectors = {};
  private int rows;
  private int row;

  EngineRows(Cursor cursor, Feed feed, ZoneId zone) {
    this.columns = cursor.columns();
    this.layouts = cursor.layouts().toArray(Layout[]::new);
    this.feed = feed;
    this.zone = zone;
  }

  /** Rows that are read and closed before the connection is used again. */
  EngineRows(Cursor cursor, ZoneId zone) {
    this(cursor, new Feed(cursor, cursor, () -> {}), zone);
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    return ++row < rows || nextBatch();
  }

  private boolean nextBatch() {
    row = 0;
    rows = 0;
    vectors = new Vector[0];
    while (rows == 0) {
      Batch batch = feed.next();
      if (batch == null) {
        return false;
      }
      vectors = batch.vectors().toArray(Vector[]::new);
      rows = batch.rows();
    }
    return true;
  }

  @Override
  public @Nullable Object value(int column) {
    return Decoder.value(layouts[column], vectors[column], row);
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public boolean isNull(int column) {
    return !vectors[column].present().get(row);
  }

  @Override
  public long longValue(int column) {
    Layout layout = layouts[column];
    return Scalars.integer(layout.type().kind(), vectors[column].data(), row * layout.width());
  }

  @Override
  public double doubleValue(int column) {
    return vectors[column].data().getDouble(row * Double.BYTES);
  }

  @Override
  public void close() {
    rows = 0;
    feed.close();
  }
}
