-- Each table gets several files, then deletes, then inlined rows, so its rows are in DuckDB's order.
CREATE TABLE t (id INTEGER, grp INTEGER, word VARCHAR, price DECIMAL(8, 2), day DATE, s STRUCT(a INTEGER, b VARCHAR), l INTEGER[], "Odd ""Name" BIGINT)
CREATE TEMP MACRO t_rows(low, high) AS TABLE SELECT i, nullif(i % 5, 4), CASE WHEN i % 7 > 0 THEN 'w' || i % 11 END, i * 37 % 101 / 4, DATE '2026-01-01' + (i // 3)::INTEGER, CASE WHEN i % 9 > 0 THEN {a: i % 4, b: 'b' || i % 3} END, range(i % 3), 100 - i FROM range(low, high) r(i)
INSERT INTO t FROM t_rows(0, 20)
INSERT INTO t FROM t_rows(20, 40)
INSERT INTO t FROM t_rows(40, 60)
INSERT INTO t FROM t_rows(60, 80)
DELETE FROM t WHERE id IN (0, 2, 41) OR id BETWEEN 22 AND 36
INSERT INTO t FROM t_rows(80, 84)
DELETE FROM t WHERE id = 81
-- One column has the table's name.
CREATE TABLE u (id INTEGER, grp INTEGER, note VARCHAR, u INTEGER)
INSERT INTO u SELECT i * 3, i % 3, 'w' || i % 4, i % 2 FROM range(12) r(i)
INSERT INTO u SELECT i * 3, nullif(i % 3, 0), 'n' || i % 4, i % 6 FROM range(12, 24) r(i)
DELETE FROM u WHERE id = 3
INSERT INTO u VALUES (82, 1, NULL, 1), (82, 1, NULL, 1)
CREATE TABLE n (a INTEGER, gone INTEGER, old SMALLINT)
INSERT INTO n SELECT i % 4, i, 30 - i FROM range(12) r(i)
ALTER TABLE n DROP gone
ALTER TABLE n RENAME old TO b
ALTER TABLE n ALTER b TYPE INTEGER
ALTER TABLE n ADD c INTEGER DEFAULT 7
INSERT INTO n SELECT i % 4, 30 - i, nullif(i % 5, 0) FROM range(12, 24) r(i)
DELETE FROM n WHERE b = 29
INSERT INTO n VALUES (9, 1, 2)
CREATE TABLE e (id INTEGER, word VARCHAR)
CREATE SCHEMA other
CREATE TABLE other.t (id INTEGER, word VARCHAR, extra INTEGER)
INSERT INTO other.t SELECT i * 2, 'w' || i % 3, i FROM range(12) r(i)
INSERT INTO other.t SELECT i * 2, 'o' || i % 3, i FROM range(12, 24) r(i)
CREATE VIEW v AS SELECT id, grp, word FROM t
CREATE VIEW renamed (x, y) AS FROM u
CREATE VIEW page AS SELECT id, word FROM v LIMIT 30 OFFSET 10
CREATE VIEW half AS SELECT id, word FROM t LIMIT 50%
CREATE VIEW totals AS SELECT grp, count(*) AS many, max(word) AS word FROM t GROUP BY grp
CREATE TEMP VIEW passing AS SELECT id, note FROM u
CREATE MACRO total(x) AS sum(x)
CREATE MACRO exclude(x) AS max(x)
CREATE MACRO above(grp) AS TABLE SELECT id, note FROM u WHERE id > grp + 0 * u.grp
CREATE MACRO first_of(howmany) AS TABLE SELECT id, word FROM v LIMIT howmany
CREATE MACRO how_many(b) AS (SELECT count(*) FROM (SELECT a FROM n) WHERE a = b)
CREATE TEMP TABLE keyed (id INTEGER PRIMARY KEY, word VARCHAR)
