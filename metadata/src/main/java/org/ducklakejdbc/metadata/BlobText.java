package org.ducklakejdbc.metadata;

import java.util.HexFormat;

/** Bytes in the text form that DuckDB casts to and from a blob. */
public final class BlobText {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private BlobText() {}

  public static String of(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length);
    for (byte value : bytes) {
      if (value >= ' ' && value <= '~' && value != '\\' && value != '\'' && value != '"') {
        text.append((char) value);
      } else {
        HEX.toHexDigits(text.append("\\x"), value);
      }
    }
    return text.toString();
  }
}
