package org.ducklakejdbc.metadata.catalog;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.change.Commit;
import org.jspecify.annotations.Nullable;

/**
 * Lets the commits that wait in this JVM share a catalog transaction. One of the waiting threads
 * commits for all.
 */
final class CommitQueue {
  private static final int LARGEST_GROUP = 200;

  private final Committer committer;
  private final Lock lock = new ReentrantLock();
  private final Deque<Ticket> waiting = new ArrayDeque<>();
  private boolean busy;

  /** A commit and, once it is done, what became of it. */
  static final class Ticket {
    final Commit commit;
    @Nullable Snapshot snapshot;
    @Nullable RuntimeException failure;
    private final Condition changed;
    private boolean done;

    private Ticket(Commit commit, Condition changed) {
      this.commit = commit;
      this.changed = changed;
    }
  }

  CommitQueue(Committer committer) {
    this.committer = committer;
  }

  Optional<Snapshot> commit(Commit commit) {
    Ticket ticket = new Ticket(commit, lock.newCondition());
    List<Ticket> group = enter(ticket);
    if (!group.isEmpty()) {
      // An interrupt is for this thread's statement, and must not fail the others' commits.
      boolean interrupted = Thread.interrupted();
      try {
        committer.commit(group);
      } catch (RuntimeException | Error failure) {
        LakeException unknown =
            Kind.COMMIT_UNKNOWN.error(
                "A commit failed, and may or may not have taken effect: " + failure, failure);
        group.forEach(each -> each.failure = unknown);
      } finally {
        leave(group);
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
    if (ticket.failure != null) {
      throw ticket.failure;
    }
    return Optional.ofNullable(ticket.snapshot);
  }

  /** Waits until the commit is done, or is first in line; then returns the group that it leads. */
  private List<Ticket> enter(Ticket ticket) {
    lock.lock();
    try {
      waiting.add(ticket);
      while (!ticket.done && (busy || waiting.peek() != ticket)) {
        ticket.changed.awaitUninterruptibly();
      }
      busy |= !ticket.done;
      return ticket.done ? List.of() : nextGroup();
    } finally {
      lock.unlock();
    }
  }

  /** Conflicts are found in the catalog's rows, so no member may depend on what another changes. */
  private List<Ticket> nextGroup() {
    List<Ticket> group = new ArrayList<>();
    Set<Long> written = new HashSet<>();
    for (Iterator<Ticket> each = waiting.iterator();
        each.hasNext() && group.size() < LARGEST_GROUP; ) {
      Ticket next = each.next();
      boolean alone =
          !next.commit.redefinitions().isEmpty()
              || !next.commit.options().isEmpty()
              || !next.commit.reorganisations().isEmpty();
      if (group.isEmpty()
          || (!alone
              && next.commit.rows().stream()
                  .noneMatch(
                      rows -> rows.dependsOnRows() && written.contains(rows.table().id())))) {
        each.remove();
        group.add(next);
        next.commit.rows().forEach(rows -> written.add(rows.table().id()));
        if (alone) {
          break;
        }
      }
    }
    return group;
  }

  private void leave(List<Ticket> group) {
    lock.lock();
    try {
      busy = false;
      if (!waiting.isEmpty()) {
        waiting.element().changed.signal();
      }
      for (Ticket ticket : group) {
        ticket.done = true;
        ticket.changed.signal();
      }
    } finally {
      lock.unlock();
    }
  }
}
