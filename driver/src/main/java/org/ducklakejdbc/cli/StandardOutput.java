package org.ducklakejdbc.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output that reports its failures, which {@code System.out} swallows. */
final class StandardOutput extends OutputStream {
  private final OutputStream stream = new FileOutputStream(FileDescriptor.out);
  private final Runnable beforeWriting;

  StandardOutput(Runnable beforeWriting) {
    this.beforeWriting = beforeWriting;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    beforeWriting.run();
    try {
      stream.write(bytes, offset, length);
    } catch (IOException e) {
      // Java gives no error number, and the message may be translated.
      if (Terminal.OUTPUT.target().startsWith("pipe:")
          || String.valueOf(e.getMessage()).contains("pipe")) {
        throw new ClosedPipeException(e);
      }
      throw new IOException("Cannot write the output: " + e.getMessage(), e);
    }
  }
}
