-- The same rows in every kind of segment, and rows and columns with a history.
ALTER SESSION SET CURRENT_SCHEMA = capture;

CREATE VIEW orders AS
  SELECT CAST(n AS NUMBER(9)) id, CAST(MOD(n, 7) AS NUMBER(2)) region, DATE '2024-01-01' + MOD(n, 366) placed,
         CAST(NULLIF(MOD(n, 50), 0) * 1.25 AS NUMBER(8,2)) total, CAST('customer ' || MOD(n, 40) AS VARCHAR2(3000)) note
  FROM series;
CREATE VIEW few_orders AS SELECT * FROM orders WHERE id <= 2000;

CREATE TABLE heap_bigfile AS SELECT * FROM orders;
CREATE TABLE heap_2k TABLESPACE capture_2k AS SELECT * FROM few_orders;
CREATE TABLE heap_16k TABLESPACE capture_16k AS SELECT * FROM few_orders;
CREATE TABLE heap_read_only TABLESPACE capture_frozen AS SELECT * FROM few_orders;
CREATE TABLE heap_empty SEGMENT CREATION IMMEDIATE AS SELECT * FROM orders WHERE 1 = 0;
CREATE TABLE heap_deferred (id NUMBER(9));
CREATE TABLE row_dependencies ROWDEPENDENCIES AS SELECT * FROM few_orders;
CREATE MATERIALIZED VIEW totals AS SELECT region, SUM(total) total FROM heap_bigfile GROUP BY region;

-- One row to a block, in small extents: more than the 307 of a segment header's map, and than one map block more.
CREATE TABLE heap_many_extents PCTFREE 99 TABLESPACE capture_small AS SELECT * FROM orders WHERE 1 = 0;
INSERT INTO heap_many_extents SELECT id, region, placed, total, RPAD(note, 100) FROM orders WHERE id <= 4500;
CREATE TABLE heap_manual PCTFREE 99 PCTUSED 1 TABLESPACE capture_manual AS SELECT * FROM heap_many_extents;
DECLARE
  found NUMBER;
BEGIN
  SELECT extents INTO found FROM dba_segments WHERE owner = 'CAPTURE' AND segment_name = 'HEAP_MANY_EXTENTS';
  IF found <= 815 THEN
    RAISE_APPLICATION_ERROR(-20001, 'HEAP_MANY_EXTENTS has only ' || found || ' extents');
  END IF;
END;
/

CREATE TABLE migrated PCTFREE 0 AS SELECT * FROM few_orders;
UPDATE migrated SET note = RPAD(note, 500, '+') WHERE MOD(id, 3) = 0;
DELETE FROM migrated WHERE MOD(id, 11) = 0;
CREATE TABLE chained TABLESPACE capture_2k
  AS SELECT id, RPAD(note, 3000, 'a') first_half, RPAD(note, 3000, 'b') second_half, total FROM orders WHERE id <= 50;

DECLARE
  cols VARCHAR2(32767);
BEGIN
  FOR c IN 1 .. 600 LOOP
    cols := cols || ', NULLIF(MOD(n + ' || c || ', 9), 0) c' || c;
  END LOOP;
  EXECUTE IMMEDIATE 'CREATE TABLE wide AS SELECT n id' || cols || ' FROM series WHERE n <= 50';
END;
/

CREATE TABLE altered AS SELECT * FROM few_orders;
ALTER TABLE altered ADD (state VARCHAR2(8) DEFAULT 'new' NOT NULL);
ALTER TABLE altered ADD (priority NUMBER(2) DEFAULT 5);
ALTER TABLE altered ADD (doubled AS (id * 2));
ALTER TABLE altered SET UNUSED (region);
UPDATE altered SET state = 'done', priority = NULL WHERE MOD(id, 4) = 0;

-- Since 18.
ALTER TABLE altered MODIFY (placed INVISIBLE);

-- Since 18. Express Edition 11 has neither partitions nor table compression.
CREATE TABLE by_range PARTITION BY RANGE (placed) INTERVAL (INTERVAL '3' MONTH) (
  PARTITION winter VALUES LESS THAN (DATE '2024-03-01') TABLESPACE capture_small) AS SELECT * FROM few_orders;
CREATE TABLE by_hash PARTITION BY HASH (id) PARTITIONS 4 AS SELECT * FROM few_orders;
CREATE TABLE by_list_and_hash PARTITION BY LIST (region) SUBPARTITION BY HASH (id) SUBPARTITIONS 2 (
  PARTITION north VALUES (0, 1), PARTITION nowhere VALUES (99), PARTITION rest VALUES (DEFAULT))
  AS SELECT * FROM few_orders;

CREATE CLUSTER regions (region NUMBER(2)) SIZE 512;
CREATE INDEX regions_index ON CLUSTER regions;
CREATE TABLE clustered_orders CLUSTER regions (region) AS SELECT * FROM few_orders;
CREATE TABLE clustered_names (name VARCHAR2(20), region NUMBER(2)) CLUSTER regions (region);
INSERT INTO clustered_names SELECT 'region ' || n, n FROM series WHERE n <= 9;
CREATE CLUSTER hashed (id NUMBER(9)) SIZE 256 HASHKEYS 100;
CREATE TABLE unknown_hash_clustered CLUSTER hashed (id) AS SELECT * FROM few_orders;

CREATE TABLE index_organized (id PRIMARY KEY, region, placed, total, note) ORGANIZATION INDEX
  INCLUDING placed OVERFLOW AS SELECT * FROM orders;
CREATE TABLE index_keys_only (region, id, PRIMARY KEY (region, id)) ORGANIZATION INDEX
  AS SELECT region, id FROM few_orders;
CREATE TABLE unknown_prefix_compressed (region, id, total, PRIMARY KEY (region, id)) ORGANIZATION INDEX COMPRESS 1
  AS SELECT region, id, total FROM few_orders;

-- Since 18.
CREATE TABLE compressed_basic ROW STORE COMPRESS BASIC AS SELECT * FROM orders;
CREATE TABLE compressed_advanced ROW STORE COMPRESS ADVANCED AS SELECT * FROM orders WHERE 1 = 0;
INSERT INTO compressed_advanced SELECT * FROM orders;
UPDATE compressed_advanced SET note = 'changed' WHERE MOD(id, 100) = 0;
COMMIT;
CREATE TABLE compressed_updated ROW STORE COMPRESS BASIC PCTFREE 10 AS SELECT * FROM orders;
UPDATE compressed_updated SET note = RPAD(note, 200, '+') WHERE MOD(id, 37) = 0;
UPDATE compressed_updated SET region = 8, note = NULL WHERE MOD(id, 41) = 0;
DELETE FROM compressed_updated WHERE MOD(id, 43) = 0;
ALTER TABLE compressed_updated ADD (later NUMBER(3));
UPDATE compressed_updated SET later = 1 WHERE MOD(id, 47) = 0;

CREATE TABLE refilled AS SELECT * FROM few_orders;
CREATE TABLE held_open AS SELECT * FROM few_orders;
CREATE TABLE loading AS SELECT * FROM few_orders;
CREATE TABLE linked AS SELECT * FROM few_orders;
CREATE TABLE specimen TABLESPACE capture_sample AS SELECT * FROM orders WHERE id <= 19000;
CREATE TABLE busy PCTFREE 0 AS SELECT * FROM orders WHERE id <= 300;
COMMIT;
ALTER TABLESPACE capture_frozen READ ONLY;
