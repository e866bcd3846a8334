-- What years of use leave in the dictionary: statistics, which make its rows migrate, and the objects of another database.
CREATE USER capture_linked IDENTIFIED BY "@PASSWORD@";
GRANT CREATE SESSION TO capture_linked;
GRANT SELECT, UPDATE ON capture.linked TO capture_linked;
CREATE PUBLIC DATABASE LINK capture_link CONNECT TO capture_linked IDENTIFIED BY "@PASSWORD@"
  USING '//localhost:1521/@SERVICE@';
CREATE PROCEDURE capture.change_remotely AS
BEGIN
  UPDATE capture.linked@capture_link SET note = 'changed over the link' WHERE id <= 10;
END;
/
UPDATE capture.linked SET note = 'changed here' WHERE id BETWEEN 1001 AND 1010;
EXECUTE capture.change_remotely
COMMIT;

EXECUTE DBMS_STATS.GATHER_SCHEMA_STATS('CAPTURE')
EXECUTE DBMS_STATS.GATHER_DICTIONARY_STATS
