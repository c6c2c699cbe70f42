package org.ducklakejdbc.tck.pruning;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ducklakejdbc.tck.SampleType;
import org.ducklakejdbc.tck.SampleType.Family;
import org.ducklakejdbc.tck.pruning.RandomTable.Column;

/** Conditions on a table that the oracle can evaluate for every row without an error. */
record RandomFilters(RandomTable table, Connection oracle, Random random) {
  private static final List<String> COMPARISONS =
      List.of(
          "=", "=", "<>", "!=", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
  private static final List<String> PATTERNS =
      List.of(
          "a%",
          "A%",
          "a_c",
          "a\\%",
          "a\\b%",
          "%c",
          "%",
          "",
          "9",
          "1%",
          "z".repeat(280) + "%",
          "é%",
          "😀%");
  private static final List<String> NUMBERS =
      List.of(
          "5 // 2",
          "-7 // 2",
          "21 // 2 - 1",
          "5 / 2",
          "1 + 1",
          "- -2",
          "2.5",
          "-0.5",
          "0.1",
          "0.3",
          "0.3e0",
          "1e1",
          "1_0",
          "-2 ^ 2",
          "2.5::INTEGER",
          "-128::SMALLINT");

  /** A condition whose columns have this prefix, such as {@code a.} or none. */
  Fragment on(String prefix) {
    return filter(prefix, random.nextInt(3));
  }

  private Fragment filter(String prefix, int depth) {
    if (depth == 0) {
      return validTest(prefix);
    }
    Fragment left = filter(prefix, depth - 1);
    String template =
        pick(
            List.of(
                "NOT %s",
                "NOT (%s)",
                "(%s) IS NOT TRUE",
                "%s AND %s",
                "%s AND %s",
                "%s OR %s",
                "(%s OR %s)",
                "NOT (%s AND %s)",
                "NOT (%s OR %s)"));
    return template.indexOf('%') == template.lastIndexOf('%')
        ? Fragment.of(template, left)
        : Fragment.of(template, left, filter(prefix, random.nextInt(depth)));
  }

  /** Skipping a file may hide a failing cast, so tests that can fail prove nothing. */
  private Fragment validTest(String prefix) {
    String alias = prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
    SQLException failure = null;
    for (int attempt = 0; attempt < 100; attempt++) {
      Fragment test = test(prefix, pick(table.columns()));
      try {
        Fragment.of("SELECT %s FROM %s %s", test, table.name(), alias).sortedRows(oracle);
        return test;
      } catch (SQLException e) {
        failure = e;
      }
    }
    throw new AssertionError("The oracle refuses every condition", failure);
  }

  private Fragment test(String prefix, Column column) {
    SampleType type = column.type();
    String left = prefix + column.path();
    if (random.nextInt(8) == 0) {
      type = random.nextInt(4) == 0 ? SampleType.VARCHAR : relative(type);
      left =
          pick(List.of("CAST(%s AS %s)", "%s::%s", "TRY_CAST(%s AS %s)"))
              .formatted(left, type.sql());
    }
    String not = random.nextInt(3) == 0 ? "NOT " : "";
    if (type.family() == Family.TEXT && random.nextInt(3) == 0) {
      return textTest(left, not, type);
    }
    return switch (random.nextInt(12)) {
      case 0 -> Fragment.of("%s IS %sNULL", left, not);
      case 1, 2 -> Fragment.of("%s %sBETWEEN %s AND %s", left, not, value(type), value(type));
      case 3 -> Fragment.of("%s %sIN (%s)", left, not, value(type));
      case 4 ->
          Fragment.of("%s %sIN (%s, %s, %s)", left, not, value(type), value(type), value(type));
      case 5, 6 -> Fragment.of("%s %s %s", value(type), pick(COMPARISONS), left);
      case 7 -> otherTest(prefix, left);
      default -> Fragment.of("%s %s %s", left, pick(COMPARISONS), value(type));
    };
  }

  private Fragment textTest(String left, String not, SampleType type) {
    String text = pick(PATTERNS);
    Fragment pattern = random.nextInt(3) == 0 ? Fragment.bound(text) : Fragment.of("'%s'", text);
    return switch (random.nextInt(6)) {
      case 0 -> Fragment.of("%s %sILIKE %s", left, not, pattern);
      case 1 -> Fragment.of("%s %sLIKE %s ESCAPE '\\'", left, not, pattern);
      case 2 -> Fragment.of("%s COLLATE NOCASE %s %s", left, pick(COMPARISONS), value(type));
      default -> Fragment.of("%s %sLIKE %s", left, not, pattern);
    };
  }

  private Fragment otherTest(String prefix, String left) {
    String comparison = pick(COMPARISONS);
    return switch (random.nextInt(5)) {
      case 0 -> Fragment.of("%s %s %s%s", left, comparison, prefix, pick(table.columns()).path());
      case 1 ->
          Fragment.of(
              "%s%s IS %s",
              prefix, pick(List.of("s", "s.deep")), pick(List.of("NULL", "NOT NULL")));
      case 2 -> Fragment.of("%sid // 10 %s %s", prefix, comparison, random.nextInt(7));
      case 3 -> Fragment.of("%sid %s %s // 2", prefix, comparison, 20 * random.nextInt(7) + 1);
      default -> Fragment.of("%s::BOOLEAN", left);
    };
  }

  private Fragment value(SampleType columnType) {
    SampleType type = random.nextInt(3) == 0 ? relative(columnType) : columnType;
    String sample = pick(type.samples());
    boolean isNumber = type.family() == Family.NUMBER;
    int form = random.nextInt(20);
    if (form == 0) {
      return random.nextBoolean() ? Fragment.of("NULL") : Fragment.bound(null);
    } else if (form < 3) {
      return Fragment.of("%s", SampleType.quoted(sample));
    } else if (form == 3) {
      return Fragment.bound(sample);
    } else if (form < 9) {
      return Fragment.bound(type.parameter(sample));
    } else if (form < 11 && isNumber) {
      return Fragment.of("%s", pick(NUMBERS));
    } else if (form < 15) {
      return Fragment.of("%s", isNumber ? sample : type.sql() + " " + SampleType.quoted(sample));
    } else if (form < 17) {
      // A cast that may round.
      return Fragment.of("%s::%s", type.constant(sample), columnType.sql());
    }
    return Fragment.of("%s", type.constant(sample));
  }

  private SampleType relative(SampleType type) {
    return pick(
        Arrays.stream(SampleType.values()).filter(t -> t.family() == type.family()).toList());
  }

  private <T> T pick(List<T> choices) {
    return RandomTable.pick(choices, random);
  }
}
