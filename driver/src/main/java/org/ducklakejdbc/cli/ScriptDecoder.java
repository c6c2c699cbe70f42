package org.ducklakejdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8, or UTF-16 after a byte order mark, as Windows PowerShell writes it. Other bytes are
 * refused, since replacing them would store wrong text.
 */
final class ScriptDecoder extends Reader {
  private final PushbackInputStream bytes;
  private final String name;
  private @Nullable Reader text;

  ScriptDecoder(InputStream bytes, String name) {
    this.bytes = new PushbackInputStream(bytes);
    this.name = name;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (text == null) {
      int first = bytes.read();
      if (first < 0) {
        return -1;
      }
      bytes.unread(first);
      // No UTF-8 holds the bytes FE or FF.
      text = new InputStreamReader(bytes, (first >= 0xFE ? UTF_16 : UTF_8).newDecoder());
    }
    try {
      return text.read(buffer, offset, length);
    } catch (CharacterCodingException e) {
      throw new IOException("The SQL in " + name + " is not UTF-8. Save it in that encoding.", e);
    }
  }

  @Override
  public boolean ready() throws IOException {
    return text != null && text.ready();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
