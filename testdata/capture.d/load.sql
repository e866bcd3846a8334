-- Until told to stop: one transaction stays open on HELD_OPEN and in a direct load, while many short ones change BUSY.
-- An SCN is noted between each two commits, so BUSY's rows at any SCN are those of a noted one beside it.
DECLARE
  stopped PLS_INTEGER := 0;
  turn PLS_INTEGER := 0;

  PROCEDURE change_busy IS
    PRAGMA AUTONOMOUS_TRANSACTION;
  BEGIN
    INSERT INTO capture_scns SELECT current_scn FROM v$database;
    UPDATE capture.busy SET total = turn, note = RPAD('turn ' || turn, 10 + MOD(turn * 37, 300), '.')
      WHERE MOD(id, 29) = MOD(turn, 29);
    UPDATE capture.busy SET region = 1 + MOD(turn, 6) WHERE id <= 40 AND region > 0;
    INSERT INTO capture.busy (id, note) VALUES (1000 + turn, 'added');
    DELETE FROM capture.busy WHERE id = 1000 + turn - 20;
    DBMS_LOCK.SLEEP(0.25);
    IF MOD(turn, 5) = 4 THEN
      ROLLBACK;
    ELSE
      COMMIT;
    END IF;
  END;
BEGIN
  UPDATE capture.held_open SET note = 'never committed' WHERE MOD(id, 10) = 0;
  DELETE FROM capture.held_open WHERE MOD(id, 10) = 1;
  INSERT INTO capture.held_open (id) VALUES (-1);
  INSERT /*+ APPEND */ INTO capture.loading SELECT * FROM capture.orders;
  WHILE stopped = 0 LOOP
    change_busy;
    turn := turn + 1;
    SELECT COUNT(*) INTO stopped FROM capture_stop;
  END LOOP;
  ROLLBACK;
  INSERT INTO capture_scns SELECT current_scn FROM v$database;
  COMMIT;
END;
/
