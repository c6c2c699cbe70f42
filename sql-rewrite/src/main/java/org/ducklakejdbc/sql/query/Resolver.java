package org.ducklakejdbc.sql.query;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.sql.scan.Demand;
import org.ducklakejdbc.sql.scan.VirtualColumn;
import org.jspecify.annotations.Nullable;

/**
 * Says what the names in a statement stand for. Whatever it does not know is left to the engine.
 */
public interface Resolver {
  /** A table or view of the lake. */
  interface Target {
    /** The catalog, the schemas and the name. */
    List<String> path();

    /** Whether it has a column of that name, as far as is known without running anything. */
    default boolean hasColumn(String name) {
      return kindOf(name).isPresent();
    }

    Optional<TypeKind> kindOf(String column);

    boolean hasVirtualColumns();

    default boolean offers(VirtualColumn column) {
      return hasVirtualColumns();
    }

    /** The number of rows, if it is known without reading them. */
    OptionalLong rowCount();

    /** A query for its rows, with the virtual columns last. */
    String sql(Demand demand);
  }

  /** What takes the place of a call. */
  sealed interface Replacement {
    /** Another function, in place of the last {@code parts} parts of the name. */
    record Renamed(String name, int parts) implements Replacement {}

    /** An expression or, for a table function, a query, in place of the whole call. */
    record Inlined(String sql) implements Replacement {}

    /** Rows that are read as a table is, in place of a table function. */
    record Relation(Target target) implements Replacement {}
  }

  Optional<Target> relation(List<String> name, @Nullable TimeTravel at);

  Optional<Replacement> tableFunction(Call call);

  Optional<Replacement> function(Call call);

  /** A query that answers a DESCRIBE or SHOW. */
  Optional<String> inspect(Inspection inspection);

  /** The name that DuckDB makes up for a select item; nothing if the item has a name of its own. */
  Optional<String> generatedName(String item);

  /** A parameter to stand for a constant, if the statement can take one. */
  Optional<String> parameterFor(Object constant);

  /** The values of the statement's parameters. */
  List<@Nullable Object> parameters();
}
