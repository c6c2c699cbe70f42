package org.ducklakejdbc.engine;

import java.util.HexFormat;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBWritableVector;
import org.ducklakejdbc.metadata.Buckets;

/** The scalar function that hashes a value for its bucket: a BIGINT, or bytes in hexadecimal. */
record HashFunction(boolean ofBytes) implements DuckDBScalarFunction {
  @Override
  public void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    DuckDBReadableVector values = input.vector(0);
    for (long row = 0; row < input.rowCount(); row++) {
      if (values.isNull(row)) {
        output.setNull(row);
      } else {
        output.setInt(
            row,
            ofBytes
                ? Buckets.hash(HexFormat.of().parseHex(values.getString(row)))
                : Buckets.hash(values.getLong(row)));
      }
    }
  }
}
