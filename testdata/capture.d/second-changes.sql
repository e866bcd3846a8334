-- Before the second level 1: some blocks change again, and others for the first time.
ALTER SESSION SET CURRENT_SCHEMA = capture;
DELETE FROM heap_bigfile WHERE id BETWEEN 5500 AND 7000;
INSERT /*+ APPEND */ INTO heap_late SELECT * FROM orders WHERE id > 19000;
COMMIT;
UPDATE migrated SET note = RPAD(note, 2000, '*') WHERE MOD(id, 30) = 0;
COMMIT;
ALTER TABLE heap_16k MOVE;
