package org.ducklakejdbc.session;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ducklakejdbc.lake.Lake;
import org.ducklakejdbc.lake.Transaction;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * When a session's transactions start and end. One takes its snapshot when it first needs the lake.
 */
final class Transactions {
  /** A savepoint. Two may have the same position and name, so they are told apart by identity. */
  private static final class Mark {
    final @Nullable String name;
    final int position;

    Mark(@Nullable String name, int position) {
      this.name = name;
      this.position = position;
    }
  }

  private final @Nullable Lake lake;
  private final @Nullable String readOnlyReason;
  private final int inliningLimit;
  private final Consumer<Transaction> committer;
  private final List<Mark> savepoints = new ArrayList<>();
  private @Nullable Snapshot pinned;
  private @Nullable Transaction current;
  private boolean autoCommit = true;
  private boolean readCommitted;
  private boolean readOnly;
  private boolean begun;
  private boolean begunReadOnly;

  /** {@code readOnlyReason} is given if the connection can never write. */
  Transactions(
      @Nullable Lake lake,
      @Nullable String readOnlyReason,
      int inliningLimit,
      Consumer<Transaction> committer) {
    this.inliningLimit = inliningLimit;
    this.committer = committer;
    this.lake = lake;
    this.readOnlyReason = readOnlyReason;
  }

  void pin(Snapshot snapshot) {
    pinned = snapshot;
    current = null;
  }

  Optional<Transaction> current() {
    return current(false);
  }

  private Optional<Transaction> current(boolean writes) {
    if (current == null && lake != null) {
      current = new Transaction(lake, pinned, writes, inliningLimit);
    }
    return Optional.ofNullable(current);
  }

  Transaction forWriting() {
    if (readOnly() || begunReadOnly) {
      String reason =
          requireNonNullElse(
              readOnlyReason,
              readOnly ? "the connection is set to read-only" : "the transaction is read-only");
      throw Kind.READ_ONLY.error("Cannot change the lake, because " + reason);
    }
    return withLake();
  }

  Transaction withLake() {
    return current(true)
        .orElseThrow(
            () ->
                Kind.NO_SUCH_CATALOG.error(
                    "This connection has no lake to change. Name one in the URL, or create a temporary table"));
  }

  boolean hasWritten() {
    return position() > 0;
  }

  boolean spansStatements() {
    return begun || !autoCommit;
  }

  private int position() {
    return current == null ? 0 : current.position();
  }

  /** Runs work as one statement: if it fails it changes nothing, and in auto-commit it commits. */
  <T> T statement(Supplier<T> work, Consumer<T> discard) {
    if (readCommitted && position() == 0) {
      current = null;
    }
    int start = position();
    T result = null;
    try {
      result = work.get();
      if (!spansStatements()) {
        commit();
      }
      return result;
    } catch (RuntimeException | Error failure) {
      if (result != null) {
        discard.accept(result);
      }
      if (!spansStatements()) {
        rollback();
      } else if (current != null) {
        current.rollbackTo(start);
      }
      throw failure;
    }
  }

  /**
   * Runs work that only looks at the lake, without fixing the snapshot of a transaction to come.
   */
  <T> T look(Supplier<T> work) {
    boolean started = current != null;
    try {
      return statement(work, result -> {});
    } finally {
      current = started ? current : null;
    }
  }

  void begin(boolean onlyReads) {
    if (begun || position() > 0) {
      throw Kind.TRANSACTION_STATE.error("Cannot start a transaction within a transaction");
    }
    begun = true;
    begunReadOnly = onlyReads;
  }

  /** COMMIT or ROLLBACK as SQL. */
  void end(boolean commits) {
    checkSpans(commits ? "commit" : "roll back");
    if (commits) {
      commit();
    } else {
      rollback();
    }
  }

  private void checkSpans(String action) {
    if (!spansStatements()) {
      throw Kind.TRANSACTION_STATE.error("Cannot " + action + ": no transaction is active");
    }
  }

  void commit() {
    try {
      Optional.ofNullable(current).ifPresent(committer);
    } finally {
      finish();
    }
  }

  void rollback() {
    finish().ifPresent(transaction -> transaction.rollbackTo(0));
  }

  private Optional<Transaction> finish() {
    Optional<Transaction> finished = Optional.ofNullable(current);
    current = null;
    begun = false;
    begunReadOnly = false;
    savepoints.clear();
    return finished;
  }

  Object savepoint(@Nullable String name) {
    checkSpans("set a savepoint");
    Mark mark = new Mark(name, position());
    savepoints.add(mark);
    return mark;
  }

  Object named(String name) {
    for (int i = savepoints.size() - 1; i >= 0; i--) {
      String own = savepoints.get(i).name;
      if (own != null && Names.same(own, name)) {
        return savepoints.get(i);
      }
    }
    throw Kind.NO_SUCH_SAVEPOINT.error("There is no savepoint named \"" + name + "\"");
  }

  void rollbackTo(Object savepoint) {
    int index = indexOf(savepoint);
    if (current != null) {
      current.rollbackTo(savepoints.get(index).position);
    }
    savepoints.subList(index + 1, savepoints.size()).clear();
  }

  void release(Object savepoint) {
    savepoints.subList(indexOf(savepoint), savepoints.size()).clear();
  }

  private int indexOf(Object savepoint) {
    int index = savepoint instanceof Mark mark ? savepoints.lastIndexOf(mark) : -1;
    if (index < 0) {
      throw Kind.NO_SUCH_SAVEPOINT.error(
          "The savepoint was released or rolled back, or is of another transaction");
    }
    return index;
  }

  boolean autoCommit() {
    return autoCommit;
  }

  void setAutoCommit(boolean on) {
    if (on && !autoCommit) {
      commit();
    }
    autoCommit = on;
  }

  boolean readCommitted() {
    return readCommitted;
  }

  void setReadCommitted(boolean on) {
    checkUnchanged(on != readCommitted, "the isolation level");
    readCommitted = on;
  }

  boolean readOnly() {
    return readOnly || readOnlyReason != null;
  }

  void setReadOnly(boolean on) {
    checkUnchanged(on != readOnly, "read-only mode");
    readOnly = on;
  }

  private void checkUnchanged(boolean changes, String what) {
    if (changes && position() > 0) {
      throw Kind.TRANSACTION_STATE.error(
          "Cannot change " + what + " in a transaction that has written");
    }
  }
}
