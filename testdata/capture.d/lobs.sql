-- Each way to store a LOB, with values in the row, in a few chunks, and in many; and the types built on LOBs.
ALTER SESSION SET CURRENT_SCHEMA = capture;

CREATE TABLE basic_lobs (id NUMBER(9), text CLOB, national_text NCLOB, bytes BLOB)
  LOB (text, national_text, bytes) STORE AS BASICFILE;
DECLARE
  text CLOB;
  bytes BLOB;
  part VARCHAR2(200);
  parts SYS.ODCINUMBERLIST := SYS.ODCINUMBERLIST(0, 1, 30, 100, 1000, 20000);
BEGIN
  FOR id IN 1 .. parts.COUNT LOOP
    DBMS_LOB.CREATETEMPORARY(text, TRUE);
    DBMS_LOB.CREATETEMPORARY(bytes, TRUE);
    FOR n IN 1 .. parts(id) LOOP
      part := RPAD(n, 49, '.') || TO_CHAR(UNISTR('\00E9'));
      DBMS_LOB.WRITEAPPEND(text, 50, part);
      DBMS_LOB.WRITEAPPEND(bytes, 50, UTL_RAW.CAST_TO_RAW(part));
    END LOOP;
    INSERT INTO basic_lobs VALUES (id, text, TO_NCLOB(text), bytes);
  END LOOP;
END;
/
INSERT INTO basic_lobs (id) VALUES (0);

CREATE TABLE basic_lobs_out_of_row LOB (text, bytes) STORE AS BASICFILE (DISABLE STORAGE IN ROW CHUNK 32768)
  AS SELECT id, text, bytes FROM basic_lobs;
CREATE TABLE basic_lobs_manual TABLESPACE capture_manual LOB (bytes) STORE AS BASICFILE
  AS SELECT id, bytes FROM basic_lobs;
CREATE TABLE basic_lobs_16k TABLESPACE capture_16k LOB (bytes) STORE AS BASICFILE AS SELECT id, bytes FROM basic_lobs;
CREATE TABLE secure_lobs LOB (text, national_text, bytes) STORE AS SECUREFILE AS SELECT * FROM basic_lobs;
CREATE TABLE secure_lobs_out_of_row LOB (bytes) STORE AS SECUREFILE (DISABLE STORAGE IN ROW)
  AS SELECT id, bytes FROM basic_lobs;

-- Since 18.
CREATE TABLE unknown_compressed_lobs LOB (text) STORE AS SECUREFILE (COMPRESS) AS SELECT id, text FROM basic_lobs;
CREATE TABLE unknown_deduplicated_lobs LOB (text) STORE AS SECUREFILE (DEDUPLICATE) AS SELECT id, text FROM basic_lobs;

-- Since 21.
CREATE TABLE documents (id NUMBER(9), body JSON);
INSERT INTO documents VALUES (1, JSON('{"name":"Caf\u00e9","tags":[1,-2.5,true,null],"inner":{"empty":[]}}'));
INSERT INTO documents VALUES (2, JSON('"a scalar"'));
INSERT INTO documents VALUES (3, NULL);
INSERT INTO documents SELECT 4, JSON_ARRAYAGG(JSON_OBJECT('n' VALUE n) RETURNING JSON) FROM series WHERE n <= 3000;

-- Since 23.
CREATE TABLE vectors (id NUMBER(9), singles VECTOR(3, FLOAT32), doubles VECTOR(2, FLOAT64), octets VECTOR(4, INT8));
INSERT INTO vectors VALUES (1, '[1.5,-2.25,0]', '[0.125,1024]', '[-128,0,1,127]');
INSERT INTO vectors (id) VALUES (2);

CREATE TABLE xml_text (id NUMBER(9), body XMLTYPE) XMLTYPE COLUMN body STORE AS CLOB;
INSERT INTO xml_text VALUES (1, XMLTYPE('<order id="1">text</order>'));
CREATE TABLE unknown_binary_xml (id NUMBER(9), body XMLTYPE) XMLTYPE COLUMN body STORE AS BINARY XML;
INSERT INTO unknown_binary_xml VALUES (1, XMLTYPE('<order id="1">text</order>'));
COMMIT;
