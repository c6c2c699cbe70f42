CREATE SCHEMA "Zoë's";
CREATE TABLE "Zoë's".t (id INTEGER NOT NULL, v VARCHAR DEFAULT 'none', s STRUCT(x SMALLINT, y VARCHAR), l STRUCT(p INTEGER)[], m MAP(VARCHAR, STRUCT(a INTEGER)));
INSERT INTO "Zoë's".t SELECT range, 'v' || range, {'x': range, 'y': 'y'}, [{'p': range}], MAP {'k': {'a': range}} FROM range(30);
INSERT INTO "Zoë's".t (id, s) VALUES (30, {'x': 1, 'y': 'inlined'});
CREATE VIEW w (key, word) AS SELECT id, v FROM lake."Zoë's".t WHERE id > 25;
CREATE MACRO plus(x, step := 2) AS x + step;
CREATE MACRO upto(n) AS TABLE SELECT id FROM "Zoë's".t WHERE id < n;
COMMENT ON TABLE "Zoë's".t IS 'it''s a table';
COMMENT ON COLUMN "Zoë's".t.v IS 'a column';
COMMENT ON VIEW w IS 'a view';
-- ask: SELECT COLUMNS(*)::VARCHAR FROM "Zoë's".t
-- ask: SELECT min(id), max(id), count(*) FROM "Zoë's".t
-- ask: FROM w
-- ask: SELECT plus(id), plus(id, step := 5) FROM upto(3)
-- ask: SELECT table_name, comment FROM duckdb_tables() WHERE database_name = 'lake'
-- ask: SELECT view_name, comment FROM duckdb_views() WHERE database_name = 'lake'
-- ask: SELECT column_name, data_type, is_nullable, comment FROM duckdb_columns() WHERE database_name = 'lake' AND table_name = 't'

ALTER TABLE "Zoë's".t ADD COLUMN tier INTEGER DEFAULT 3;
ALTER TABLE "Zoë's".t ALTER id TYPE BIGINT;
ALTER TABLE "Zoë's".t ADD COLUMN s.z DATE;
INSERT INTO "Zoë's".t (id) VALUES (-5000000000);
COMMENT ON COLUMN "Zoë's".t.tier IS 'added';

ALTER TABLE "Zoë's".t RENAME COLUMN s.x TO wide;
ALTER TABLE "Zoë's".t ADD COLUMN l.element.q VARCHAR;
ALTER TABLE "Zoë's".t ALTER tier SET DEFAULT 9;
INSERT INTO "Zoë's".t (id, l) SELECT range, [{'p': 1, 'q': 'q'}] FROM range(100, 120);
CREATE OR REPLACE MACRO plus(x, step := 7) AS x + 2 * step;
COMMENT ON TABLE "Zoë's".t IS 'another remark';

ALTER TABLE "Zoë's".t DROP COLUMN s.y;
ALTER TABLE "Zoë's".t ALTER id DROP NOT NULL;
ALTER TABLE "Zoë's".t ADD COLUMN m.value.b INTEGER;
INSERT INTO "Zoë's".t (id, m) VALUES (NULL, MAP {'k': {'a': 1, 'b': 2}});
UPDATE "Zoë's".t SET tier = 4 WHERE id IN (2, 30);
CREATE OR REPLACE VIEW w AS SELECT id, tier FROM "Zoë's".t;

ALTER TABLE "Zoë's".t ALTER v SET NOT NULL;
ALTER TABLE "Zoë's".t RENAME COLUMN v TO word;
ALTER TABLE "Zoë's".t RENAME TO u;
ALTER VIEW w RENAME TO old;
DROP MACRO TABLE upto;
INSERT INTO "Zoë's".u (id) VALUES (200);
CREATE TABLE "Zoë's".t (n INTEGER, sum INTEGER DEFAULT 1 + 2);
INSERT INTO "Zoë's".t (n) VALUES (1);
-- ask: SELECT COLUMNS(*)::VARCHAR FROM "Zoë's".u
-- ask: SELECT min(id), max(id), min(tier), max(tier) FROM "Zoë's".u
-- ask: FROM "Zoë's".t
-- ask: SELECT table_name, comment FROM duckdb_tables() WHERE database_name = 'lake'
-- ask: SELECT view_name FROM duckdb_views() WHERE database_name = 'lake'
-- ask: SELECT schema_name FROM duckdb_schemas() WHERE database_name = 'lake'

DROP VIEW old;
INSERT INTO "Zoë's".t (n) VALUES (2);
ALTER TABLE "Zoë's".u DROP COLUMN l;
DELETE FROM "Zoë's".u WHERE id BETWEEN 5 AND 24;
CREATE SCHEMA brief;
CREATE TABLE brief.t AS SELECT 1 AS n;

DROP TABLE brief.t;
DROP SCHEMA brief;
CREATE OR REPLACE TABLE "Zoë's".t AS SELECT range AS k FROM range(20);
-- ask the reference: SELECT snapshot_id, schema_version FROM lake.snapshots()
-- ask at the end: SELECT COLUMNS(*)::VARCHAR FROM "Zoë's".t AT (VERSION => 4)
-- ask at the end: SELECT COLUMNS(*)::VARCHAR FROM "Zoë's".t AT (VERSION => 19)
