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

/** What one attempt to rewrite and run a statement gathers, over all the views and macros in it. */
final class Rewriting {
  /** A name that is not the lake's, and the error to give if it is not the engine's either. */
  record Unresolved(List<String> name, Supplier<LakeException> error) {}

  final Workspace workspace;
  final List<@Nullable Object> parameters;
  final Hooks hooks;
  final Loans loans;
  final List<Unresolved> unresolved = new ArrayList<>();

  /** The folded names of the common tables in all its texts so far. */
  final Set<String> commonTables = new HashSet<>();

  /** The engine's views and macros that have been brought up to date. */
  final Set<String> renewed = new HashSet<>();

  /** The rows that EXPLAIN adds on the files of each table. */
  final List<Supplier<List<@Nullable Object>>> reports = new ArrayList<>();

  /** Whether the engine may look at files while it binds, as glob() does, and keep what it saw. */
  boolean bindsOutside;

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
    return loans.inputs(
        value -> bindings == null ? Optional.empty() : Optional.of(bindings.add(value)));
  }
}
