package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.ducklakejdbc.metadata.FormatVersion;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/** The statements of one catalog transaction, gathered so that they take few round trips. */
final class Writes {
  /** Below the limits of SQLite (32,766) and PostgreSQL (65,535). */
  private static final int MAX_PARAMETERS = 30_000;

  private record Step(String sql, List<@Nullable Object> arguments) {}

  private final FormatVersion version;
  private final List<Step> steps = new ArrayList<>();
  private final Map<CatalogTable, List<List<@Nullable Object>>> rows =
      new EnumMap<>(CatalogTable.class);

  Writes(FormatVersion version) {
    this.version = version;
  }

  /** Adds a row. Values for columns that this format version lacks are left out. */
  void insert(CatalogTable table, @Nullable Object... values) {
    int width = table.fields(version).size();
    rows.computeIfAbsent(table, key -> new ArrayList<>())
        .add(Arrays.asList(values).subList(0, width));
  }

  /** Adds a statement. It runs before the inserted rows exist, so it changes old rows only. */
  void execute(String sql, @Nullable Object... arguments) {
    steps.add(new Step(sql, Arrays.asList(arguments)));
  }

  void flush(CatalogConnection connection) throws SQLException {
    List<Step> all = new ArrayList<>();
    // First, because its primary key is the only lock that other clients respect.
    addInserts(CatalogTable.SNAPSHOT, all);
    all.addAll(steps);
    for (CatalogTable table : CatalogTable.values()) {
      addInserts(table, all);
    }
    steps.clear();

    StringJoiner sql = new StringJoiner(";");
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Step step : all) {
      boolean joins =
          connection.dialect().pipelines()
              && arguments.size() + step.arguments.size() <= MAX_PARAMETERS;
      if (sql.length() > 0 && !joins) {
        connection.execute(sql.toString(), arguments);
        sql = new StringJoiner(";");
        arguments.clear();
      }
      sql.add(step.sql);
      arguments.addAll(step.arguments);
    }
    if (sql.length() > 0) {
      connection.execute(sql.toString(), arguments);
    }
  }

  private void addInserts(CatalogTable table, List<Step> all) {
    List<List<@Nullable Object>> pending = rows.remove(table);
    if (pending == null) {
      return;
    }
    int width = table.fields(version).size();
    String placeholders = "(" + String.join(",", Collections.nCopies(width, "?")) + ")";
    int rowsPerStatement = MAX_PARAMETERS / width;
    for (int start = 0; start < pending.size(); start += rowsPerStatement) {
      List<List<@Nullable Object>> part =
          pending.subList(start, Math.min(pending.size(), start + rowsPerStatement));
      List<@Nullable Object> arguments = new ArrayList<>();
      part.forEach(arguments::addAll);
      all.add(
          new Step(
              "INSERT INTO {"
                  + Names.fold(table.name())
                  + "} VALUES "
                  + String.join(",", Collections.nCopies(part.size(), placeholders)),
              arguments));
    }
  }
}
