package org.ducklakejdbc.metadata;

import java.io.ByteArrayOutputStream;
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

  /** The bytes of a text that {@link #of} gave. */
  public static byte[] bytes(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    for (int i = 0; i < text.length(); i += text.charAt(i) == '\\' ? 4 : 1) {
      bytes.write(
          text.charAt(i) == '\\' ? HexFormat.fromHexDigits(text, i + 2, i + 4) : text.charAt(i));
    }
    return bytes.toByteArray();
  }
}
