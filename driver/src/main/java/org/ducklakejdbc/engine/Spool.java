package org.ducklakejdbc.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;

/** The rest of a result, taken out of the engine: in memory up to a limit, then in a file. */
final class Spool implements AutoCloseable {
  private static final long MEMORY_BYTES = 8 << 20;

  private final Queue<Batch> inMemory = new ArrayDeque<>();
  private long inFile;
  private @Nullable Path file;
  // Streams rather than channels, which close when their thread is interrupted.
  private @Nullable DataInputStream input;
  private @Nullable LakeException failure;

  /** Reads the cursor to its end. A failure is kept for whoever reads that far. */
  Spool(Cursor cursor, Path folder) {
    try {
      Batch batch = cursor.next();
      for (long bytes = 0; batch != null && bytes < MEMORY_BYTES; batch = cursor.next()) {
        inMemory.add(batch);
        bytes += batch.bytes();
      }
      if (batch != null) {
        file = Files.createTempFile(folder, "result-", ".spool");
        writeRest(batch, cursor, file);
      }
    } catch (LakeException e) {
      failure = e;
    } catch (IOException e) {
      failure = failed(e);
    }
  }

  private void writeRest(Batch first, Cursor cursor, Path path) throws IOException {
    try (DataOutputStream output =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(path.toFile())))) {
      for (Batch batch = first; batch != null; batch = cursor.next()) {
        output.writeInt(batch.rows());
        write(batch.vectors(), output);
        output.flush();
        inFile++;
      }
    }
  }

  void checkComplete() {
    if (failure != null) {
      throw failure;
    }
  }

  @Nullable Batch next() {
    if (!inMemory.isEmpty()) {
      return inMemory.remove();
    }
    if (file != null && inFile > 0) {
      try {
        if (input == null) {
          input = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())));
        }
        inFile--;
        return new Batch(input.readInt(), read(input));
      } catch (IOException e) {
        throw failed(e);
      }
    }
    checkComplete();
    return null;
  }

  private static void write(List<Vector> vectors, DataOutputStream output) throws IOException {
    output.writeInt(vectors.size());
    for (Vector vector : vectors) {
      for (byte[] bytes :
          List.of(vector.present().toByteArray(), vector.data().array(), vector.heap().array())) {
        output.writeInt(bytes.length);
        output.write(bytes);
      }
      write(vector.children(), output);
    }
  }

  private static List<Vector> read(DataInputStream input) throws IOException {
    List<Vector> vectors = new ArrayList<>();
    for (int left = input.readInt(); left > 0; left--) {
      vectors.add(Vector.of(BitSet.valueOf(bytes(input)), bytes(input), bytes(input), read(input)));
    }
    return vectors;
  }

  private static byte[] bytes(DataInputStream input) throws IOException {
    byte[] bytes = new byte[input.readInt()];
    input.readFully(bytes);
    return bytes;
  }

  private static LakeException failed(IOException e) {
    Kind kind = EngineErrors.of("IO Error: " + e.getMessage()).kind();
    return kind.error("Cannot keep an open result in a temporary file: " + e, e);
  }

  @Override
  public void close() {
    inMemory.clear();
    try {
      if (input != null) {
        input.close();
      }
      if (file != null) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      // The engine removes its whole folder when it closes.
    }
  }
}
