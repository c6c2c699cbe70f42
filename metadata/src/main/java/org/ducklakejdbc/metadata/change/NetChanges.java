package org.ducklakejdbc.metadata.change;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ducklakejdbc.metadata.CommitNote;
import org.ducklakejdbc.metadata.Definitions;
import org.ducklakejdbc.metadata.LakeOptions;
import org.ducklakejdbc.metadata.Table;

/** The sum of a transaction's steps, in which those that undo each other have cancelled out. */
public final class NetChanges {
  private static final NetRows UNCHANGED = new NetRows();

  private final Definitions before;
  private final Set<Long> touched = new LinkedHashSet<>();
  private final Map<Long, NetRows> rows = new LinkedHashMap<>();
  private final List<Change.SetOption> options = new ArrayList<>();
  private Definitions after;
  private CommitNote note = CommitNote.NONE;

  public NetChanges(Definitions before) {
    this.before = before;
    this.after = before;
  }

  public void apply(Change change) {
    if (change instanceof Change.Define define) {
      touched.add(define.object().id());
      after = after.with(List.of(), List.of(define.object()));
    } else if (change instanceof Change.Drop drop) {
      long id = drop.object().id();
      touched.add(id);
      after = after.with(List.of(id), List.of());
      rows.remove(id);
      options.removeIf(option -> option.scope() != null && option.scope().id() == id);
    } else if (change instanceof Change.SetOption option) {
      options.removeIf(earlier -> earlier.entry().sameOptionAs(option.entry()));
      options.add(option);
    } else if (change instanceof Change.Describe describe) {
      note = describe.note();
    } else if (change instanceof Change.OfRows step) {
      rows.computeIfAbsent(step.tableId(), id -> new NetRows()).apply(step);
    }
  }

  public Definitions before() {
    return before;
  }

  public Definitions after() {
    return after;
  }

  /** The objects that differ, in the order in which they were first changed. */
  public List<Redefinition> redefinitions() {
    return touched.stream()
        .map(id -> new Redefinition(before.object(id).orElse(null), after.object(id).orElse(null)))
        .filter(Redefinition::differs)
        .toList();
  }

  /** The tables whose rows a step concerned. */
  public List<Table> writtenTables() {
    return rows.keySet().stream().map(id -> (Table) after.object(id).orElseThrow()).toList();
  }

  public NetRows rowsOf(Table table) {
    return rows.getOrDefault(table.id(), UNCHANGED);
  }

  public List<Change.SetOption> options() {
    return options;
  }

  /** Stored options as this transaction sees them. */
  public LakeOptions over(LakeOptions stored) {
    List<LakeOptions.Entry> entries = new ArrayList<>(stored.entries());
    for (Change.SetOption option : options) {
      entries.removeIf(option.entry()::sameOptionAs);
      if (option.value() != null) {
        entries.add(option.entry());
      }
    }
    return new LakeOptions(entries);
  }

  public CommitNote note() {
    return note;
  }
}
