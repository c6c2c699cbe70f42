-- Macros whose parameters have the names of columns, or of aliases in the SQL that reads a table.
-- DuckDB refuses the lines that start with "!".
SELECT how_many(1) AS x
FROM above(30)
CREATE MACRO all_of_n(b) AS TABLE FROM n; FROM all_of_n(-1)
CREATE MACRO copy_of_n(c, f, r) AS TABLE FROM n; FROM copy_of_n({a: 1}, {a: 2}, {c2: 3})
CREATE MACRO all_of_u(note) AS TABLE FROM u; FROM all_of_u('x')
CREATE MACRO all_of_t(f, r, c0, file_index) AS TABLE FROM t; FROM all_of_t(1, 2, 3, 4)
! CREATE MACRO of_group(grp) AS TABLE FROM v WHERE v.grp = grp; FROM of_group(2)
! CREATE MACRO sum_of(grp) AS TABLE SELECT sum(x.many), max(x.word) FROM totals x WHERE x.grp = grp; FROM sum_of(grp := 2)
! CREATE MACRO most(word) AS (SELECT max(many) FROM (SELECT many FROM totals)) || word; SELECT most(note) AS x FROM u
CREATE MACRO nested(price) AS TABLE FROM above(price), v p WHERE p.id < 14; FROM nested(50)
CREATE TEMP MACRO on_day(day) AS TABLE FROM t JOIN v USING (id) WHERE t.day = day; FROM on_day(DATE '2026-01-02') UNION ALL FROM on_day(DATE '2026-01-28')
! CREATE MACRO columns_of(table_name) AS TABLE SELECT c.column_name FROM information_schema.columns c WHERE c.table_name = table_name; FROM columns_of('n')
SELECT view_name FROM first_of(1), duckdb_views() WHERE NOT internal
SELECT DISTINCT table_name FROM first_of(1), duckdb_columns() WHERE NOT internal
BEGIN; FROM first_of(2); ROLLBACK; FROM first_of(3)
-- Macros that have the names of words which are not reserved.
CREATE MACRO rename(x) AS x; CREATE MACRO filter(x) AS x; SELECT * EXCLUDE (a) RENAME (b AS x), filter(c), count(*) FILTER (b > 9) OVER () AS y FROM n
SELECT DISTINCT ON (b) filter(b) AS x, 2 * rename(b) AS y FROM n
WITH u AS (SELECT 99 AS id, 0 AS grp, 'common' AS note) FROM above(30)
SELECT count(*) FROM above(30), (WITH u AS (SELECT 99 AS id) FROM u) x
WITH u AS (SELECT * FROM above(30)) FROM u
WITH u AS (SELECT 99 AS id, 0 AS grp, 'common' AS note) SELECT how_many(1) AS x
