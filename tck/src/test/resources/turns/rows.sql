CREATE TABLE t (id INTEGER NOT NULL, v VARCHAR DEFAULT 'none');
INSERT INTO t SELECT range, 'v' || range FROM range(200);
INSERT INTO t (id) VALUES (200), (201), (202);
CREATE TABLE vectors AS SELECT range AS id FROM range(200);
CALL lake.set_option('write_deletion_vectors', true, table_name => 'vectors');
-- ask: FROM t
-- ask: SELECT min(id), max(id), count(*), count(DISTINCT rowid) FROM t
-- ask: FROM vectors
-- ask: SELECT count(*) FROM vectors

DELETE FROM t WHERE id IN (3, 201);
DELETE FROM t WHERE id BETWEEN 10 AND 29;
DELETE FROM vectors WHERE id % 5 = 0;

DELETE FROM t WHERE id BETWEEN 20 AND 49;
DELETE FROM t WHERE id = 4;
UPDATE t SET v = 'once' WHERE id IN (5, 200);
DELETE FROM vectors WHERE id % 7 = 0;

UPDATE t SET v = 'twice' WHERE id IN (5, 200);
UPDATE t SET v = v || '!' WHERE id BETWEEN 60 AND 99;
DELETE FROM t WHERE id BETWEEN 100 AND 119;
DELETE FROM vectors WHERE id = 1;
DELETE FROM vectors WHERE id % 3 = 0;

UPDATE t SET v = v || '?' WHERE id BETWEEN 70 AND 89;
DELETE FROM t WHERE id = 61;
MERGE INTO t USING (VALUES (6, 'merged'), (300, 'new')) s(id, v) ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v);
INSERT INTO t (id) FROM range(400, 440);

BEGIN;
INSERT INTO t (id) FROM range(500, 540);
DELETE FROM t WHERE id BETWEEN 510 AND 529;
UPDATE t SET v = 'own' WHERE id = 202;
COMMIT;
DELETE FROM t WHERE id BETWEEN 400 AND 439;

INSERT INTO t VALUES (-7, 'lowest'), (9000, 'highest');
DELETE FROM t WHERE id BETWEEN 70 AND 89;
-- ask the reference: SELECT snapshot_id, change_type, id, v FROM lake.table_changes('t', 1, 24)
-- ask the reference: SELECT snapshot_id, schema_version FROM lake.snapshots()
-- ask at the end: FROM t AT (VERSION => 5)
-- ask at the end: FROM t AT (VERSION => 6)
-- ask at the end: FROM t AT (VERSION => 8)
-- ask at the end: FROM t AT (VERSION => 14)
-- ask at the end: SELECT rowid, id FROM t WHERE id < 203
