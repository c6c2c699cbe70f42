package org.ducklakejdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.metadata.prune.Filter;
import org.ducklakejdbc.sql.query.Resolver;
import org.ducklakejdbc.sql.scan.VirtualColumn;

/** A view in a statement, which stands for its query. */
record ViewTarget(List<String> path, Supplier<String> query) implements Resolver.Target {
  @Override
  public Optional<TypeKind> kindOf(String column) {
    return Optional.empty();
  }

  @Override
  public boolean hasVirtualColumns() {
    return false;
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.empty();
  }

  @Override
  public String sql(Supplier<Filter> filter, Set<VirtualColumn> virtualColumns) {
    return query.get();
  }
}
