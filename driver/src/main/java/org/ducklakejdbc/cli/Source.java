package org.ducklakejdbc.cli;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;

/**
 * Where SQL comes from.
 *
 * @param name what errors call it; null where a line number would not help
 * @param interactive whether a person is typing it
 */
record Source(Reader reader, @Nullable String name, boolean interactive) {
  static Source text(String sql) {
    return new Source(new StringReader(sql), null, false);
  }

  static Source file(String name) throws IOException {
    try {
      return new Source(new ScriptDecoder(new FileInputStream(name), name), name, false);
    } catch (FileNotFoundException e) {
      throw new IOException("Cannot read the script " + e.getMessage(), e);
    }
  }

  static Source standardInput() {
    boolean typed = Terminal.INPUT.isTerminal();
    return new Source(
        new ScriptDecoder(System.in, "standard input"), typed ? null : "standard input", typed);
  }
}
