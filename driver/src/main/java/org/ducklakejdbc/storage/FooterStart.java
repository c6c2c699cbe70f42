package org.ducklakejdbc.storage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.sql.scan.FileLayout;

/**
 * The bytes with which a clear footer starts: its version and its schema. Most files of a table
 * have the same, which saves parsing them.
 */
final class FooterStart {
  /** Thrift's header for a number that is the next field. That is the count of rows. */
  private static final byte NEXT_IS_NUMBER = 0x16;

  /** What follows a count of 0 in a footer without row groups, and that count's byte. */
  private static final int AFTER_HEADER = 4;

  private final ByteBuffer bytes;
  final FileLayout layout;

  FooterStart(Footer footer, FileLayout layout) {
    FileMetaData parsed = footer.metadata();
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    try {
      Util.writeFileMetaData(
          new FileMetaData(parsed.getVersion(), parsed.getSchema(), 0, List.of()), written);
    } catch (IOException newerThanOurLibrary) {
      written.reset();
    }
    this.bytes =
        ByteBuffer.wrap(written.toByteArray(), 0, Math.max(0, written.size() - AFTER_HEADER))
            .slice();
    this.layout = layout;
  }

  /** The count of rows in a footer that starts so; negative for any other. */
  long rowsIn(ByteBuffer footer) {
    int length = bytes.limit();
    if (length == 0
        || bytes.get(length - 1) != NEXT_IS_NUMBER
        || footer.limit() < length
        || !footer.slice(0, length).equals(bytes)) {
      return -1;
    }
    long zigzag = 0;
    for (int i = 0; i < Long.BYTES && length + i < footer.limit(); i++) {
      byte next = footer.get(length + i);
      zigzag |= (next & 0x7FL) << (7 * i);
      if (next >= 0) {
        return zigzag % 2 == 0 ? zigzag / 2 : -1;
      }
    }
    return -1;
  }
}
