package org.ducklakejdbc.query;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.query.Resolver;
import org.ducklakejdbc.sql.scan.Demand;

/** A view in a statement, which stands for its query. That is told what is wanted of it. */
record ViewTarget(List<String> path, Function<Demand, String> query) implements Resolver.Target {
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
  public String sql(Demand demand) {
    return query.apply(demand);
  }
}
