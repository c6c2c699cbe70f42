package org.ducklakejdbc.jdbc.metadata;

import static java.util.Comparator.comparing;

import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.ducklakejdbc.listing.ColumnInfo;
import org.ducklakejdbc.listing.Listing;
import org.ducklakejdbc.listing.MacroInfo;
import org.jspecify.annotations.Nullable;

/** The rows that list macros as functions. A macro declares no return type, so none is listed. */
final class FunctionRows {
  private record Overload(MacroInfo macro, String specificName) {}

  private FunctionRows() {}

  static List<List<@Nullable Object>> functions(Listing listing, Scope scope) {
    return overloads(listing, scope).stream().map(FunctionRows::function).toList();
  }

  private static List<@Nullable Object> function(Overload overload) {
    MacroInfo macro = overload.macro;
    int kind =
        macro.returnsTable()
            ? DatabaseMetaData.functionReturnsTable
            : DatabaseMetaData.functionNoTable;
    return Layout.FUNCTIONS.row(
        macro.catalog(), macro.schema(), macro.name(), null, (short) kind, overload.specificName);
  }

  static List<List<@Nullable Object>> parameters(
      Listing listing, Scope scope, Predicate<String> name) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Overload overload : overloads(listing, scope)) {
      int position = 0;
      for (ColumnInfo parameter : overload.macro.parameters()) {
        position++;
        if (name.test(parameter.name())) {
          rows.add(parameter(overload, parameter, position));
        }
      }
    }
    return rows;
  }

  private static List<@Nullable Object> parameter(
      Overload overload, ColumnInfo parameter, int position) {
    MacroInfo macro = overload.macro;
    TypeFacts type = TypeFacts.of(parameter.type());
    return Layout.FUNCTION_COLUMNS.row(
        macro.catalog(),
        macro.schema(),
        macro.name(),
        parameter.name(),
        (short) DatabaseMetaData.functionColumnIn,
        type.code(),
        parameter.type().name(),
        type.size(),
        type.octets(),
        TypeFacts.asShort(type.digits()),
        TypeFacts.asShort(type.radix()),
        (short) DatabaseMetaData.functionNullable,
        parameter.comment(),
        type.octets(),
        position,
        "YES",
        overload.specificName);
  }

  /** Overloads are numbered within their name, so that a narrower search names them the same. */
  private static List<Overload> overloads(Listing listing, Scope scope) {
    Map<List<String>, Integer> counts = new HashMap<>();
    List<Overload> overloads = new ArrayList<>();
    for (MacroInfo macro : listing.macros()) {
      if (scope.covers(macro.catalog(), macro.schema()) && scope.name().test(macro.name())) {
        int number =
            counts.merge(List.of(macro.catalog(), macro.schema(), macro.name()), 1, Integer::sum);
        overloads.add(new Overload(macro, macro.name() + "_" + number));
      }
    }
    overloads.sort(
        comparing(
                Overload::macro,
                comparing(MacroInfo::catalog)
                    .thenComparing(MacroInfo::schema)
                    .thenComparing(MacroInfo::name))
            .thenComparing(Overload::specificName));
    return overloads;
  }
}
