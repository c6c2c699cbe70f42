package org.ducklakejdbc.lake;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ducklakejdbc.metadata.Change;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Snapshot;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.catalog.Commit;
import org.ducklakejdbc.metadata.catalog.TableState;
import org.ducklakejdbc.storage.LocalFiles;
import org.jspecify.annotations.Nullable;

/** A snapshot and the changes made on top of it. A savepoint is a number of changes. */
public final class Transaction {
  /** A change, the files that it wrote, and the table that they are for. */
  private record Step(Change change, List<String> files) {}

  private final Lake lake;
  private final Snapshot snapshot;
  private final Definitions before;
  private final List<Step> steps = new ArrayList<>();

  /**
   * Kept from first use, so that another client's merge cannot change the files under our changes.
   */
  private final Map<Long, TableState> tables = new HashMap<>();

  private Definitions definitions;
  private PendingRows pending = new PendingRows();
  private long lastProvisionalId;

  /** Starts at the given snapshot or, without one, the latest. */
  public Transaction(Lake lake, @Nullable Snapshot pinned) {
    this.lake = lake;
    // Even when pinned, to learn of merges that replaced the snapshot's files.
    this.snapshot = requireNonNullElse(pinned, lake.catalog().latest());
    this.before = lake.catalog().definitions(snapshot);
    this.definitions = before;
  }

  public LakeView view() {
    return new LakeView(lake, snapshot, definitions, this::committed, pending);
  }

  private TableState committed(Table table) {
    return tables.computeIfAbsent(
        table.id(), id -> lake.catalog().state((Table) before.object(id).orElseThrow(), snapshot));
  }

  /** An id for a new object, which the commit replaces. */
  public long provisionalId() {
    return --lastProvisionalId;
  }

  public void add(Change change) {
    add(change, List.of());
  }

  /** Adds a change with the files that it wrote, which are removed unless it is committed. */
  public void add(Change change, List<String> files) {
    steps.add(new Step(change, files));
    apply(change);
  }

  private void apply(Change change) {
    if (change instanceof Change.Define define) {
      definitions = definitions.with(List.of(), List.of(define.object()));
    } else if (change instanceof Change.Drop drop) {
      definitions = definitions.with(List.of(drop.object().id()), List.of());
    }
    pending.apply(change);
  }

  public int position() {
    return steps.size();
  }

  public void rollbackTo(int position) {
    if (position >= steps.size()) {
      return;
    }
    List<Step> undone = steps.subList(position, steps.size());
    undone.forEach(step -> step.files.forEach(LocalFiles::discard));
    undone.clear();
    definitions = before;
    pending = new PendingRows();
    steps.forEach(step -> apply(step.change));
  }

  /** Commits, or rolls back and throws. If the outcome is unknown, all files stay. */
  public void commit() {
    if (steps.isEmpty()) {
      return;
    }
    Map<Boolean, List<String>> byUse =
        steps.stream()
            .collect(
                Collectors.partitioningBy(
                    this::isStillWanted,
                    Collectors.flatMapping(step -> step.files.stream(), Collectors.toList())));
    List<String> wanted = byUse.getOrDefault(true, List.of());
    try {
      LocalFiles.sync(wanted);
      lake.catalog()
          .commit(
              new Commit(
                  snapshot,
                  before,
                  steps.stream().map(Step::change).toList(),
                  CommitNote.NONE,
                  () -> wanted.forEach(LocalFiles::checkExists)));
    } catch (LakeException failure) {
      if (failure.kind() != LakeException.Kind.COMMIT_UNKNOWN) {
        rollbackTo(0);
      }
      throw failure;
    }
    byUse.getOrDefault(false, List.of()).forEach(LocalFiles::discard);
  }

  private boolean isStillWanted(Step step) {
    return !(step.change instanceof Change.Append append)
        || definitions.object(append.tableId()).isPresent();
  }
}
