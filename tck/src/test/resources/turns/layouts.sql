CREATE TABLE t (id INTEGER, region VARCHAR, ts TIMESTAMP, d DATE);
CREATE MACRO events(low, n) AS TABLE SELECT range, ['in/out', '50%', '', NULL, 'a=b'][range % 5 + 1], TIMESTAMP '2025-12-31 22:00:00' + INTERVAL (range % 4) HOUR, DATE '2025-12-31' + (range % 3)::INTEGER FROM range(low, low + n);
ALTER TABLE t SET PARTITIONED BY (region);
INSERT INTO t FROM events(0, 60);
-- ask: SELECT COLUMNS(*)::VARCHAR FROM t
-- ask: SELECT id FROM t WHERE region = 'in/out'
-- ask: SELECT id FROM t WHERE region = ''
-- ask: SELECT id FROM t WHERE region IS NULL
-- ask: SELECT id FROM t WHERE ts = TIMESTAMP '2026-01-01 01:00:00'
-- ask: SELECT id FROM t WHERE year(ts) = 2025 AND hour(ts) = 23
-- ask: SELECT id FROM t WHERE d = DATE '2026-01-02'
-- ask: SELECT id FROM t WHERE id IN (7, 107, 207, 307, 407, 1007)

INSERT INTO t FROM events(60, 20);
ALTER TABLE t SET PARTITIONED BY (year(ts), month(ts), day(ts), hour(ts));
INSERT INTO t FROM events(100, 40);
INSERT INTO t FROM events(140, 3);

INSERT INTO t FROM events(150, 20);
UPDATE t SET region = 'moved' WHERE id % 2 = 0;
ALTER TABLE t SET PARTITIONED BY (year(d), month(d), day(d));
ALTER TABLE t SET SORTED BY (region DESC NULLS FIRST, id ASC);
INSERT INTO t FROM events(200, 40);

INSERT INTO t FROM events(240, 20);
-- A table of its own, because the reference skips files of earlier layouts by their bucket.
CREATE TABLE hashed AS FROM t LIMIT 0;
ALTER TABLE hashed SET PARTITIONED BY (bucket(4, id), bucket(2, region));
INSERT INTO hashed FROM events(0, 60);
ALTER TABLE t SET SORTED BY (id % 10 DESC);
INSERT INTO t FROM events(300, 40);
DELETE FROM t WHERE id % 3 = 0;

INSERT INTO t FROM events(340, 20);
INSERT INTO hashed FROM events(60, 60);
UPDATE hashed SET id = id + 1000 WHERE id < 40;
UPDATE t SET id = id + 1000 WHERE id < 40;
ALTER TABLE t RESET PARTITIONED BY;
INSERT INTO t FROM events(400, 20);

ALTER TABLE t RESET SORTED BY;
INSERT INTO t FROM events(420, 20);
-- ask the reference: SELECT snapshot_id, schema_version FROM lake.snapshots()
-- ask at the end: SELECT id FROM hashed WHERE id = 47
-- ask at the end: SELECT id FROM hashed WHERE id = 107
-- ask at the end: SELECT id FROM hashed WHERE id = 1007
-- ask at the end: SELECT id FROM hashed WHERE region = 'in/out'
