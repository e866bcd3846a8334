-- Between the small level 0 and level 1, and all that the small logs hold. Updates that keep a row's size may be logged as arrays.
ALTER SESSION SET CURRENT_SCHEMA = capture;
UPDATE specimen SET region = 1 + MOD(region, 6) WHERE id BETWEEN 1 AND 40 AND region > 0;
COMMIT;
UPDATE specimen SET placed = placed + 1, note = UPPER(note) WHERE id BETWEEN 101 AND 140;
COMMIT;
UPDATE specimen SET note = RPAD(note, 900, '+'), total = NULL WHERE id BETWEEN 201 AND 240;
DELETE FROM specimen WHERE id BETWEEN 301 AND 340;
COMMIT;
UPDATE specimen SET region = 9 WHERE id BETWEEN 401 AND 440;
ROLLBACK;
INSERT INTO specimen SELECT * FROM orders WHERE id > 19900;
COMMIT;
