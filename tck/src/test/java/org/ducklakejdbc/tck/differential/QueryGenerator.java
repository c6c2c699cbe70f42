package org.ducklakejdbc.tck.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Makes one query over the tables of {@code tables.sql}. A limit is only put where the rows have
 * one order.
 */
final class QueryGenerator {
  private static final List<Relation> TABLES =
      List.of(
          table("t", "id,grp,s.a,\"Odd \"\"Name\"", "word,s.b"),
          table("t", "id,grp", "word"),
          table("main.t", "id,grp", "word"),
          table("u", "id,grp,u", "note"),
          table("lake.main.u", "id,grp,u", "note"),
          table("n", "a,b,c", ""),
          table("other.t", "id,extra", "word"),
          table("e", "id", "word"),
          table("v", "id,grp", "word"),
          table("renamed", "x,y,u", "note"),
          table("passing", "id", "note"),
          table("above(20)", "id", "note"),
          new Relation("totals", List.of("grp", "many"), List.of("word"), false));

  /** An item of a FROM clause, and the name that stands for its row. */
  private record Source(String alias, Relation relation) {}

  private final Random random;
  private final Map<String, Relation> commonTables = new HashMap<>();
  private int aliases;

  QueryGenerator(Random random) {
    this.random = random;
  }

  private static Relation table(String name, String numbers, String texts) {
    return new Relation(
        name,
        List.of(numbers.split(",", -1)),
        texts.isEmpty() ? List.of() : List.of(texts.split(",", -1)),
        true);
  }

  Relation statement() {
    StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
    for (String name : List.of("t", "u", "v")) {
      if (oneIn(9)) {
        Relation body = query(1);
        with.add(
            name + " AS " + any("", "MATERIALIZED ", "NOT MATERIALIZED ") + "(" + body.sql() + ")");
        commonTables.put(name, body.with(name, false));
      }
    }
    Relation query = oneIn(3) ? query(2) : limited(select(2, oneIn(2)), true);
    return oneIn(25)
        ? query.with(
            "SELECT column_name, column_type FROM (DESCRIBE " + with + query.sql() + ")", true)
        : query.with(with + query.sql(), query.isOrdered());
  }

  private Relation query(int depth) {
    if (depth == 0 || !oneIn(6)) {
      return limited(select(depth, false), false);
    }
    String operation =
        any("UNION", "UNION ALL", "EXCEPT", "EXCEPT ALL", "INTERSECT", "UNION ALL BY NAME");
    return limited(
        new Relation(
            arm(depth - 1) + " " + operation + " " + arm(depth - 1),
            List.of("k"),
            List.of(),
            false),
        false);
  }

  private String arm(int depth) {
    Source source = source(depth);
    Relation arm =
        source.relation.with(
            "SELECT " + number(List.of(source)) + " AS k FROM " + source.relation.sql(),
            source.relation.isOrdered());
    return oneIn(2)
        ? "(" + limited(arm, false).sql() + ")"
        : arm.sql() + (oneIn(3) ? " WHERE " + condition(List.of(source), 0) : "");
  }

  /** Under a join, a limit without an ORDER BY may take any of a lake table's rows. */
  private Relation limited(Relation query, boolean isOutermost) {
    if (oneIn(2)) {
      return query;
    }
    String rows = Spelling.constant(any(0, 1, 3, 12, 18, 19, 25, 45));
    String offset = Spelling.constant(random.nextInt(25));
    String limit =
        any(
            "",
            " LIMIT " + rows,
            " LIMIT " + rows,
            " LIMIT " + rows + " OFFSET " + offset,
            " OFFSET " + offset,
            " OFFSET " + offset + " ROWS FETCH NEXT " + rows + " ROWS ONLY",
            " LIMIT 40%",
            " LIMIT 2 + " + rows);
    String order =
        isOutermost && query.isOrdered() && !oneIn(5)
            ? ""
            : any(" ORDER BY ALL", " ORDER BY ALL DESC");
    return query.with((oneIn(6) ? "(" + query.sql() + ")" : query.sql()) + order + limit, true);
  }

  /** The outermost SELECT may leave its columns' names to the engine. */
  private Relation select(int depth, boolean isOutermost) {
    List<Source> sources = new ArrayList<>(List.of(source(depth)));
    StringBuilder from = new StringBuilder("FROM " + sources.get(0).relation.sql());
    boolean isOrdered = sources.get(0).relation.isOrdered();
    for (int joins = any(0, 0, 0, 1, 1, 2); joins > 0; joins--) {
      from.append(join(sources, depth));
      isOrdered = false;
    }
    String where = oneIn(2) ? "" : " WHERE " + condition(sources, depth);
    isOrdered &= !where.contains("FROM") && !where.contains(" IN ");
    Source first = sources.get(0);
    if (oneIn(4)) {
      String star =
          from.indexOf("JOIN") < 0 && sources.size() == 1
              ? any("", "*", "COLUMNS(*)")
              : any(first.alias + ".*", "COLUMNS(" + first.alias + ".*)");
      return first.relation.with(
          (star.isEmpty() ? "" : "SELECT " + star + " ") + from + where, isOrdered);
    }
    List<String> items = new ArrayList<>(List.of(number(sources), number(sources), text(sources)));
    String rest = "";
    switch (random.nextInt(10)) {
      case 0, 1 -> {
        items.set(
            1,
            any(
                    "count(*)",
                    "sum(%s)",
                    "count(DISTINCT %s)",
                    "total(%s)",
                    "count(*) FILTER (%s > 2)")
                .replace("%s", items.get(1)));
        items.set(2, "max(" + items.get(2) + ")");
        rest = any(" GROUP BY ALL", " GROUP BY 1", " GROUP BY 1 HAVING count(*) > 1");
        isOrdered = false;
      }
      case 2 -> {
        String window =
            "OVER (PARTITION BY "
                + any(number(sources), first.alias)
                + " ORDER BY "
                + number(sources)
                + ")";
        items.set(1, any("rank() ", "count(*) ", "sum(" + items.get(1) + ") ") + window);
        rest = oneIn(3) ? " QUALIFY dense_rank() " + window + " < 3" : "";
        isOrdered = false;
      }
      case 3 -> {
        Source inner = source(0);
        items.set(
            1,
            "(SELECT count(*) FROM "
                + inner.relation.sql()
                + " WHERE "
                + match(List.of(inner), sources)
                + ")");
        isOrdered = false;
      }
      case 4 -> {
        items = List.of("count(*)", "min(" + items.get(1) + ")", "max(" + items.get(2) + ")");
      }
      default -> {}
    }
    boolean isDistinct = oneIn(8);
    List<String> names =
        any(
            List.of("id", "grp", "word"),
            List.of("a", "\"select\"", "\"t.*\""),
            List.of("t", "n", "note"));
    StringJoiner select = new StringJoiner(", ", isDistinct ? "SELECT DISTINCT " : "SELECT ", "");
    for (int i = 0; i < items.size(); i++) {
      select.add(
          isOutermost
              ? items.get(i)
              : any(items.get(i) + " AS " + names.get(i), names.get(i) + ": " + items.get(i)));
    }
    return new Relation(
        (oneIn(5) ? from + " " + select : select + " " + from) + where + rest,
        names.subList(0, 2),
        names.subList(2, 3),
        isOrdered && !isDistinct);
  }

  private String join(List<Source> sources, int depth) {
    Source right = source(Math.max(0, depth - 1));
    String on =
        " ON "
            + match(sources, List.of(right))
            + (oneIn(3) ? " AND " + condition(List.of(right), 0) : "");
    String kind =
        any(
            " JOIN ",
            " JOIN ",
            " LEFT JOIN ",
            " RIGHT JOIN ",
            " FULL JOIN ",
            " SEMI JOIN ",
            " ANTI JOIN ");
    if (oneIn(8)) {
      String alias = "j" + aliases++;
      String lateral =
          " CROSS JOIN LATERAL (SELECT max(%s) AS m FROM %s WHERE %s) %s"
              .formatted(
                  number(List.of(right)),
                  right.relation.sql(),
                  match(sources, List.of(right)),
                  alias);
      sources.add(new Source(alias, new Relation(lateral, List.of("m"), List.of(), false)));
      return lateral;
    }
    boolean sharesId =
        sources.size() == 1
            && sources.get(0).relation.numbers().contains("id")
            && right.relation.numbers().contains("id");
    if (!kind.contains("SEMI") && !kind.contains("ANTI")) {
      sources.add(right);
    }
    return sharesId && oneIn(2)
        ? any(" NATURAL" + kind + right.relation.sql(), kind + right.relation.sql() + " USING (id)")
        : kind + right.relation.sql() + on;
  }

  private Source source(int depth) {
    Relation relation = TABLES.get(random.nextInt(oneIn(2) ? 7 : TABLES.size()));
    // DuckDB lets a common table stand for a table in a macro's body, and the driver does not.
    relation = relation.sql().endsWith(")") && !commonTables.isEmpty() ? TABLES.get(0) : relation;
    relation = commonTables.getOrDefault(relation.sql(), relation);
    if (depth > 0 && oneIn(3)) {
      Relation query = query(depth - 1);
      relation = query.with("(" + query.sql() + ")", query.isOrdered());
    } else if (relation.sql().equals("n") && oneIn(2)) {
      relation =
          any(
              new Relation("(SELECT #2, #1 + #3 AS p FROM n)", List.of("p"), List.of(), true),
              new Relation("(SELECT c FROM n WHERE COLUMNS(*) > 1)", List.of("c"), List.of(), true),
              new Relation(
                  "(SELECT greatest(*COLUMNS('a|c')) AS g FROM n)", List.of("g"), List.of(), true),
              new Relation("(SELECT c, a FROM n r(c, a))", List.of("c", "a"), List.of(), true),
              new Relation(
                  "n PIVOT (count(*) FOR a IN (1 AS one, 2 AS two))",
                  List.of("one", "two"),
                  List.of(),
                  false),
              new Relation(
                  "(UNPIVOT n ON a, c INTO NAME k VALUE x)",
                  List.of("b", "x"),
                  List.of("k"),
                  false));
    }
    String alias =
        aliases++ == 0 && relation.sql().matches("[tnv]") ? relation.sql() : "r" + aliases;
    String sql =
        alias.equals(relation.sql())
            ? alias
            : relation.sql().startsWith("n PIVOT") || !oneIn(5)
                ? relation.sql() + any(" ", " AS ") + alias
                : alias + ": " + relation.sql();
    return new Source(alias, relation.with(sql, relation.isOrdered()));
  }

  private String condition(List<Source> sources, int depth) {
    String number = number(sources);
    String constant = Spelling.constant(any(1, 2, 3, 7, 20, 40, 60, 82));
    return switch (random.nextInt(depth > 0 ? 11 : 8)) {
      case 0, 1, 2 ->
          number + any(" = ", " <> ", " < ", " >= ", " > ", " IS DISTINCT FROM ") + constant;
      case 3 ->
          any(
              number + " BETWEEN 2 AND " + constant,
              number + " IN (1, 60, " + constant + ")",
              number + any(" IS NULL", " IS NOT NULL"));
      case 4 ->
          text(sources) + any(" = ", " > ", " <> ") + Spelling.constant("w" + random.nextInt(4));
      case 5 -> any("1 = 0", "1 = 1", "FALSE", "(0 <> 0)", "2 > 1", "NULL IS NULL");
      case 6 -> condition(sources, depth) + any(" OR ", " AND ") + condition(sources, 0);
      case 7 -> "NOT (" + condition(sources, depth) + ")";
      case 8 -> number + any(" IN (", " NOT IN (", " > ANY (") + arm(depth - 1) + ")";
      default -> {
        Source inner = source(depth - 1);
        yield any("EXISTS (", "NOT EXISTS (")
            + any("SELECT * ", "SELECT 1 ", "")
            + "FROM "
            + inner.relation.sql()
            + " WHERE "
            + match(sources, List.of(inner))
            + ")";
      }
    };
  }

  private String match(List<Source> left, List<Source> right) {
    return column(any(left)) + " = " + column(any(right));
  }

  private String column(Source source) {
    return source.alias + "." + any(source.relation.numbers());
  }

  private String number(List<Source> sources) {
    Source source = any(sources);
    String column = column(source);
    return switch (random.nextInt(14)) {
      case 0 -> column + any(" * 2", "*" + column(any(sources)), " // 3", " % 4");
      case 1 -> "CASE WHEN " + column + " > 9 THEN " + column(any(sources)) + " END * 3";
      case 2 ->
          "length("
              + any(source.alias + "::VARCHAR", "to_json(" + source.alias + ")::VARCHAR")
              + ")";
      case 3 -> any("CAST(" + column + " AS BIGINT)", "coalesce(" + column + ", 0)");
      default -> column;
    };
  }

  private String text(List<Source> sources) {
    Source source = any(sources);
    return source.relation.texts().isEmpty() || oneIn(8)
        ? any(column(source), source.alias) + "::VARCHAR"
        : source.alias + "." + any(source.relation.texts());
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  @SafeVarargs
  private <T> T any(T first, T second, T... more) {
    int index = random.nextInt(more.length + 2);
    return index == 0 ? first : index == 1 ? second : more[index - 2];
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
