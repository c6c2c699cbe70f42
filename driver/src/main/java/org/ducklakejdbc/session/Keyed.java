package org.ducklakejdbc.session;

import org.ducklakejdbc.result.Outcome;
import org.ducklakejdbc.result.Rows;
import org.jspecify.annotations.Nullable;

/**
 * What a statement or a batch gave.
 *
 * @param keys the generated keys, which the receiver must close; null unless they were asked for
 *     and rows of a lake's table were to be changed. A RETURNING clause then gives its rows here.
 */
public record Keyed<T>(T outcome, @Nullable Rows keys) {
  /** Closes all rows, for an outcome that nobody will see. */
  void discard() {
    if (keys != null) {
      keys.close();
    }
    if (outcome instanceof Outcome.Result result) {
      result.rows().close();
    }
  }
}
