package org.ducklakejdbc.engine;

import java.util.List;

/** Some rows of a result, by column. */
record Batch(int rows, List<Vector> vectors) {
  long bytes() {
    return vectors.stream().mapToLong(Vector::bytes).sum();
  }
}
