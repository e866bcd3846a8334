-- Every scalar type, with the edges of its range.
ALTER SESSION SET CURRENT_SCHEMA = capture;
ALTER SESSION SET TIME_ZONE = '+05:30';

CREATE TABLE numbers (
  id NUMBER(9), plain NUMBER, wide NUMBER(18), widest NUMBER(38), whole INTEGER, money NUMBER(12,2),
  hundreds NUMBER(6,-2), tiny NUMBER(3,5), starred NUMBER(*,4), floating FLOAT,
  single_binary BINARY_FLOAT, double_binary BINARY_DOUBLE);
INSERT INTO numbers
  SELECT n, (n - 500) / 7, POWER(n, 5), -POWER(n, 12), n * n, (n - 500) * 1.01, n * 100, MOD(n, 999) / 1E5, n / 3, 1 / n,
         n / 3, -n / 7
  FROM series WHERE n <= 1000;
INSERT INTO numbers (id, plain, single_binary, double_binary)
  SELECT -1, 0, BINARY_FLOAT_NAN, BINARY_DOUBLE_NAN FROM dual UNION ALL
  SELECT -2, 1E-130, BINARY_FLOAT_INFINITY, -BINARY_DOUBLE_INFINITY FROM dual UNION ALL
  SELECT -3, 9.99E125, UTL_RAW.CAST_TO_BINARY_FLOAT(HEXTORAW('00000001')),
         UTL_RAW.CAST_TO_BINARY_DOUBLE(HEXTORAW('7FEFFFFFFFFFFFFF')) FROM dual UNION ALL
  SELECT -4, -1 / 3, 0f, 0d FROM dual;
INSERT INTO numbers (id) VALUES (NULL);

CREATE TABLE strings (
  id NUMBER(9), varying VARCHAR2(4000), padded CHAR(12), counted VARCHAR2(20 CHAR),
  national_varying NVARCHAR2(100), national_padded NCHAR(8), bytes RAW(2000));
INSERT INTO strings
  SELECT n, RPAD('x', n, 'abc '), 'c' || n, TO_CHAR(UNISTR('Caf\00E9 \4E2D\D83D\DE48')) || n,
         UNISTR('\0416\D83D\DE48') || n, UNISTR('\00DF') || n, UTL_RAW.COPIES(HEXTORAW('00FF'), n)
  FROM series WHERE n <= 300;
INSERT INTO strings (id, varying) VALUES (-1, RPAD('y', 4000, 'y'));
INSERT INTO strings (id, varying) VALUES (-2, ' ');
INSERT INTO strings (id, varying) VALUES (-3, CHR(0) || CHR(9) || CHR(10));

CREATE TABLE moments (id NUMBER(9), dated DATE, stamp0 TIMESTAMP(0), stamp3 TIMESTAMP(3), stamp6 TIMESTAMP, stamp9 TIMESTAMP(9));
INSERT INTO moments
  SELECT n, DATE '1900-01-01' + n * 61.37, at_n, at_n, at_n, at_n
  FROM (SELECT n, TIMESTAMP '1969-12-01 00:00:00.000000000' + NUMTODSINTERVAL(n * 86399.123456789, 'SECOND') at_n
        FROM series WHERE n <= 1000);
INSERT INTO moments (id, dated) VALUES (-1, TO_DATE('-4712-01-01', 'SYYYY-MM-DD'));
INSERT INTO moments (id, dated) VALUES (-2, DATE '1582-10-04');
INSERT INTO moments (id, dated) VALUES (-3, DATE '1582-10-15');
INSERT INTO moments (id, dated) VALUES (-4, DATE '9999-12-31');

CREATE TABLE zoned (id NUMBER(9), with_zone TIMESTAMP WITH TIME ZONE, local_zone TIMESTAMP(3) WITH LOCAL TIME ZONE);
INSERT INTO zoned VALUES (1, TIMESTAMP '2024-03-10 01:59:59.5 US/Pacific', TIMESTAMP '2024-01-01 00:00:00.125');
INSERT INTO zoned VALUES (2, TIMESTAMP '1969-12-31 23:00:00 -03:30', TIMESTAMP '1999-12-31 23:59:59');
INSERT INTO zoned VALUES (3, NULL, NULL);

CREATE TABLE intervals (id NUMBER(9), months INTERVAL YEAR(4) TO MONTH, seconds INTERVAL DAY(5) TO SECOND(9));
INSERT INTO intervals
  SELECT n, NUMTOYMINTERVAL((n - 50) * 7, 'MONTH'), NUMTODSINTERVAL((n - 50) * 40000.000000123, 'SECOND')
  FROM series WHERE n <= 100;

-- Since 23.
CREATE TABLE booleans (id NUMBER(9), flag BOOLEAN);
INSERT INTO booleans VALUES (1, TRUE), (2, FALSE), (3, NULL);

CREATE TABLE row_addresses (id NUMBER(9), physical ROWID, universal UROWID);
INSERT INTO row_addresses SELECT id, ROWID, ROWID FROM strings;

CREATE TABLE long_text (id NUMBER(9), body LONG);
CREATE TABLE long_bytes (id NUMBER(9), body LONG RAW);
DECLARE
  text VARCHAR2(32000);
  bytes RAW(32000);
BEGIN
  FOR n IN 1 .. 6 LOOP
    text := RPAD('l', POWER(n, 2) * 800, '0123456789');
    bytes := UTL_RAW.CAST_TO_RAW(text);
    INSERT INTO long_text VALUES (n, text);
    INSERT INTO long_bytes VALUES (n, bytes);
  END LOOP;
END;
/

CREATE TABLE files (id NUMBER(9), locator BFILE);
INSERT INTO files VALUES (1, BFILENAME('CAPTURE_FILES', 'a file.txt'));
INSERT INTO files VALUES (2, NULL);

-- Since 21. The answer spells an object as JSON.
CREATE TYPE point AS OBJECT (x NUMBER(9), y NUMBER(9));
/
CREATE TYPE trip AS OBJECT (origin point, goal point);
/
CREATE TYPE route AS VARRAY(5000) OF point;
/
CREATE TABLE places (id NUMBER(9), place point);
INSERT INTO places VALUES (1, point(1, 2));
INSERT INTO places VALUES (2, point(NULL, NULL));
INSERT INTO places VALUES (3, NULL);
CREATE TABLE unknown_indicators (id NUMBER(9), way trip);
INSERT INTO unknown_indicators VALUES (1, trip(NULL, point(1, 2)));
INSERT INTO unknown_indicators VALUES (2, trip(point(1, 2), NULL));
CREATE TABLE unknown_varrays (id NUMBER(9), way route);
DECLARE
  far route := route(point(1, 2));
BEGIN
  INSERT INTO unknown_varrays VALUES (1, far);
  far.EXTEND(4999, 1);
  INSERT INTO unknown_varrays VALUES (2, far);
END;
/

COMMIT;
