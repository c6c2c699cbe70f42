package org.ducklakejdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.metadata.prune.Filter;
import org.ducklakejdbc.sql.query.Resolver;
import org.ducklakejdbc.sql.scan.ScanPlan;
import org.ducklakejdbc.sql.scan.ScanSql;
import org.ducklakejdbc.sql.scan.VirtualColumn;

/** A lake table in a statement. */
record TableTarget(Rewriting rewriting, Context context, LakeView view, Table table)
    implements Resolver.Target {
  @Override
  public List<String> path() {
    return rewriting.workspace.pathOf(view, table);
  }

  @Override
  public Optional<TypeKind> kindOf(String column) {
    return Column.named(table.columns(), column).map(Column::kind);
  }

  @Override
  public boolean hasVirtualColumns() {
    return true;
  }

  @Override
  public OptionalLong rowCount() {
    OptionalLong count =
        context.readsFiles()
            ? view.rowCount(table, rewriting.workspace.engine())
            : OptionalLong.empty();
    count.ifPresent(rows -> report(() -> Filter.ANYTHING, 0));
    return count;
  }

  @Override
  public String sql(Supplier<Filter> filter, Set<VirtualColumn> virtualColumns) {
    if (!context.readsFiles()) {
      return ScanSql.of(
          new ScanPlan(table, view.snapshot().id(), List.of(), List.of()),
          virtualColumns,
          context.inputs());
    }
    boolean prunes = rewriting.workspace.mayPrune() && context.owner() != Context.Owner.MACRO;
    Supplier<Filter> used = prunes ? filter : () -> Filter.ANYTHING;
    ScanPlan plan = view.scan(table, used, rewriting.workspace::engine);
    report(used, plan.files().size());
    return ScanSql.of(plan, virtualColumns, context.inputs());
  }

  private void report(Supplier<Filter> filter, int read) {
    if (context.travelled() == null) {
      rewriting.hooks.onScan().accept(table, filter);
    }
    int skipped = view.fileCount(table) - read;
    rewriting.fileReports.add(
        () ->
            view.definitions().dottedName(table)
                + ": "
                + read
                + " files read, "
                + skipped
                + " skipped");
  }
}
