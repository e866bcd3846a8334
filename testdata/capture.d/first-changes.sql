-- Between the level 0 and the first level 1: changed rows, a new segment for an old table, and a new datafile.
ALTER SESSION SET CURRENT_SCHEMA = capture;
UPDATE heap_bigfile SET total = total + 1 WHERE id BETWEEN 5000 AND 6000;
DELETE FROM index_organized WHERE id BETWEEN 100 AND 900;
UPDATE secure_lobs SET text = 'replaced' WHERE id = 5;
TRUNCATE TABLE refilled;
INSERT INTO refilled SELECT * FROM orders WHERE id BETWEEN 3001 AND 3100;
CREATE SMALLFILE TABLESPACE capture_late DATAFILE SIZE 8M AUTOEXTEND ON;
CREATE TABLE heap_late TABLESPACE capture_late AS SELECT * FROM few_orders;
COMMIT;
