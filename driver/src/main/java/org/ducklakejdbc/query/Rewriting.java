package org.ducklakejdbc.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ducklakejdbc.engine.Loans;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.sql.query.Bindings;
import org.ducklakejdbc.sql.scan.ScanInputs;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What one attempt to rewrite and run a statement gathers, over all the views and macros in it. */
final class Rewriting {
  /** A name that is not the lake's, and the error to give if it is not the engine's either. */
  record Unresolved(List<String> name, Supplier<LakeException> error) {}

  final Workspace workspace;
  final List<@Nullable Object> parameters;
  final Hooks hooks;
  final Loans loans;
  final List<Unresolved> unresolved = new ArrayList<>();

  /** The engine's views and macros that have been brought up to date. */
  final Set<String> renewed = new HashSet<>();

  /** For each table read, how many of its files are. */
  final List<Supplier<String>> fileReports = new ArrayList<>();

  Rewriting(Workspace workspace, List<@Nullable Object> parameters, Hooks hooks) {
    this.hooks = hooks;
    this.workspace = workspace;
    this.parameters = parameters;
    this.loans = workspace.newLoans();
  }

  /**
   * Lends data to the engine, naming it by parameters if there are bindings and else by literals.
   */
  ScanInputs inputs(@Nullable Bindings bindings) {
    return new ScanInputs() {
      @Override
      public Optional<String> parameter(Object value) {
        return bindings == null ? Optional.empty() : Optional.of(bindings.add(value));
      }

      @Override
      public String rows(int columnCount, List<? extends List<@Nullable String>> rows) {
        return Loans.rows(handle(loans.lendRows(columnCount, rows)));
      }

      @Override
      public String isLive(
          List<@Nullable RoaringBitmap> deleted, String fileIndex, String position) {
        return Loans.isLive(handle(loans.lendDeletes(deleted)), fileIndex, position);
      }

      @Override
      public void whenDone(Runnable release) {
        loans.whenClosed(release);
      }

      private String handle(long handle) {
        return parameter(handle).orElseGet(() -> Long.toString(handle));
      }
    };
  }
}
