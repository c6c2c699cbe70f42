-- Load a CSV file into a table.
CREATE OR REPLACE TABLE fruit AS FROM 'examples/fruit.csv';
SET VARIABLE loaded = (SELECT max(snapshot_id) FROM snapshots());

-- Change it.
INSERT INTO fruit VALUES ('kiwi', 'New Zealand', 0.75);
UPDATE fruit SET price = price * 2 WHERE price < 0.5;

-- Query it now, and as it was.
SELECT 'now' AS state, * FROM fruit ORDER BY name;
SELECT 'as loaded' AS state, * FROM fruit AT (VERSION => getvariable('loaded')) ORDER BY name;
SELECT snapshot_id, changes FROM snapshots();
