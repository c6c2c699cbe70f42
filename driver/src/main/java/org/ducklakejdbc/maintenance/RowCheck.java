package org.ducklakejdbc.maintenance;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.NewFile;
import org.ducklakejdbc.metadata.Partitioning;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.Transform;
import org.ducklakejdbc.query.Hooks;
import org.ducklakejdbc.result.Rows;
import org.ducklakejdbc.sql.change.PartitionSql;
import org.ducklakejdbc.sql.scan.ListedFile;
import org.ducklakejdbc.sql.scan.VirtualColumn;
import org.ducklakejdbc.write.Writing;

/**
 * Reads those columns of files to be added for which no footer vouches: NOT NULL columns without
 * counts, and the sources of partition values that only folders claim. Readers skip files by those.
 */
final class RowCheck {
  private record Suspect(Candidate file, ListedFile scanned) {}

  private final Writing writing;
  private final Table table;
  private final List<Partitioning.Key> keys;
  private final List<Integer> computedKeys;
  private final Set<Column> notNull = new LinkedHashSet<>();
  private final List<Suspect> suspects = new ArrayList<>();

  RowCheck(Writing writing, Table table) {
    this.writing = writing;
    this.table = table;
    this.keys = table.partitioning() == null ? List.of() : table.partitioning().keys();
    this.computedKeys =
        IntStream.range(0, keys.size()).filter(i -> isCheckable(keys.get(i))).boxed().toList();
  }

  /** The calendar parts of an instant are in the writer's time zone, which nobody knows. */
  private boolean isCheckable(Partitioning.Key key) {
    return key.transform() != Transform.IDENTITY
        && !(key.transform().isCalendarPart()
            && Column.withId(table.columns(), key.columnId())
                .orElseThrow()
                .kind()
                .isZonedTimestamp());
  }

  static LakeException nullRefusal(Candidate file, Column column) {
    return file.refusal(
        Kind.NULL_NOT_ALLOWED,
        "it would put NULL into the NOT NULL column \"" + column.name() + "\"");
  }

  void add(Candidate file, NewFile entry, Set<Column> unproven) {
    if (!unproven.isEmpty() || !computedKeys.isEmpty()) {
      notNull.addAll(unproven);

      suspects.add(new Suspect(file, new ListedFile(entry.asDataFile(suspects.size(), 0), null)));
    }
  }

  void run() {
    if (suspects.isEmpty()) {
      return;
    }
    StringJoiner items = new StringJoiner(", ").add(VirtualColumn.STORED_FILE.sqlName());
    notNull.forEach(column -> items.add(Quote.name(column.name()) + " IS NULL"));
    computedKeys.forEach(key -> items.add(PartitionSql.of(table, keys.get(key))));
    Writing given =
        writing.giving(
            table,
            suspects.stream().map(Suspect::scanned).toList(),
            List.of(),
            Set.of(VirtualColumn.STORED_FILE));
    try (Rows rows = given.rows("SELECT DISTINCT " + items + " FROM " + Hooks.GIVEN)) {
      while (rows.next()) {
        check(suspects.get((int) rows.longValue(0)), rows);
      }
    }
  }

  private void check(Suspect suspect, Rows row) {
    int index = 1;
    for (Column column : notNull) {
      if (Objects.equals(row.value(index++), true)) {
        throw nullRefusal(suspect.file, column);
      }
    }
    for (int key : computedKeys) {
      String actual = row.text(index++);
      String claimed = suspect.scanned.entry().partitionValues().get(key);
      if (!Objects.equals(actual, claimed)) {
        throw suspect.file.refusal(
            "its folder says that "
                + keys.get(key).text()
                + " is "
                + claimed
                + ", but for one of its rows that is "
                + actual);
      }
    }
  }
}
