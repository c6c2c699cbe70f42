package org.ducklakejdbc.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ducklakejdbc.engine.NativeApi.DUCKDB;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.result.ResultColumn;
import org.ducklakejdbc.result.SqlType;
import org.jspecify.annotations.Nullable;

/** A native result, read one batch at a time. The caller keeps other threads away. */
final class Cursor implements AutoCloseable {
  private final Link link;
  private final ByteBuffer result;
  private final List<ResultColumn> columns = new ArrayList<>();
  private final List<Layout> layouts = new ArrayList<>();
  // Fetched ahead, because only a chunk shows the types in full.
  private @Nullable ByteBuffer chunk;
  private boolean ended;

  Cursor(Link link, ByteBuffer result, List<ResultColumn> expected) {
    this.link = link;
    this.result = result;
    try {
      fetch();
      readColumns(expected);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private void readColumns(List<ResultColumn> expected) {
    long count = DUCKDB.duckdb_column_count(result);
    for (int i = 0; i < count; i++) {
      // Parameters and files can change the types since they were asked for.
      SqlType hint = expected.size() == count ? expected.get(i).type() : null;
      SqlType type;
      if (chunk == null) {
        type = NativeTypes.ofId(DUCKDB.duckdb_column_type(result, i), hint);
      } else {
        Layout layout = NativeTypes.layout(DUCKDB.duckdb_data_chunk_get_vector(chunk, i), hint);
        layouts.add(layout);
        type = layout.type();
      }
      columns.add(new ResultColumn(new String(DUCKDB.duckdb_column_name(result, i), UTF_8), type));
    }
  }

  List<ResultColumn> columns() {
    return List.copyOf(columns);
  }

  /** One for each column, or none if there are no rows. */
  List<Layout> layouts() {
    return layouts;
  }

  /** The next rows, or null after the last. */
  @Nullable Batch next() {
    if (chunk == null && !ended) {
      link.checkWanted();
      try {
        fetch();
      } catch (LakeException failure) {
        // Nobody is left to tell whether the SQL that it quotes was the user's.
        throw EngineErrors.withoutExcerpt(failure);
      }
    }
    if (chunk == null) {
      return null;
    }
    try {
      int rows = (int) DUCKDB.duckdb_data_chunk_get_size(chunk);
      BitSet all = new BitSet(rows);
      all.set(0, rows);
      List<Vector> vectors = new ArrayList<>();
      for (Layout layout : layouts) {
        ByteBuffer vector = DUCKDB.duckdb_data_chunk_get_vector(chunk, vectors.size());
        vectors.add(VectorCopier.copy(vector, layout, all));
      }
      return new Batch(rows, vectors);
    } finally {
      dropChunk();
    }
  }

  private void fetch() {
    chunk = DUCKDB.duckdb_fetch_chunk(result);
    if (chunk == null) {
      ended = true;
      // A failure looks like the end of the rows.
      byte[] error = DUCKDB.duckdb_result_error(result);
      if (error != null) {
        throw EngineErrors.of(new String(error, UTF_8));
      }
    }
  }

  private void dropChunk() {
    if (chunk != null) {
      DUCKDB.duckdb_destroy_data_chunk(chunk);
      chunk = null;
    }
  }

  @Override
  public void close() {
    dropChunk();
    if (!ended) {
      // The engine keeps a query that is not read to its end, with its threads and memory, until
      // a fetch meets an interrupt.
      link.interrupt();
      chunk = DUCKDB.duckdb_fetch_chunk(result);
      dropChunk();
    }
    DUCKDB.duckdb_destroy_result(result);
  }
}
