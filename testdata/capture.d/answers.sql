-- Writes what SQL sees in the tables of CAPTURE, in the format that docs/internals/capture.md describes.
CREATE PACKAGE capture_answers AS
  FUNCTION name_of(locator BFILE) RETURN VARCHAR2;
  PROCEDURE save_table(wanted VARCHAR2, as_of NUMBER DEFAULT NULL);
  -- The busy table is saved as of each SCN that the load noted, and as of the checkpoints of its backup.
  PROCEDURE save_all(busy_table VARCHAR2 DEFAULT NULL);
END;
/

CREATE PACKAGE BODY capture_answers AS
  tab CONSTANT VARCHAR2(1) := CHR(9);
  hex_bytes CONSTANT PLS_INTEGER := 8000;

  TYPE answer_column IS RECORD (name VARCHAR2(128), kind VARCHAR2(10), expression VARCHAR2(1000));
  TYPE answer_columns IS TABLE OF answer_column INDEX BY PLS_INTEGER;

  target UTL_FILE.FILE_TYPE;

  FUNCTION name_of(locator BFILE) RETURN VARCHAR2 IS
    folder VARCHAR2(128);
    leaf VARCHAR2(2000);
  BEGIN
    IF locator IS NULL THEN
      RETURN NULL;
    END IF;
    DBMS_LOB.FILEGETNAME(locator, folder, leaf);
    RETURN folder || '/' || leaf;
  END;

  FUNCTION described(name VARCHAR2, data_type VARCHAR2) RETURN answer_column IS
    moment CONSTANT VARCHAR2(50) := '''SYYYY-MM-DD"T"HH24:MI:SS.FF9''';

    FUNCTION shown_as(kind VARCHAR2, expression VARCHAR2) RETURN answer_column IS
      shown answer_column;
    BEGIN
      shown.name := name;
      shown.kind := kind;
      shown.expression := REPLACE(expression, '#', '"' || name || '"');
      RETURN shown;
    END;
  BEGIN
    RETURN CASE
      WHEN data_type IN ('NUMBER', 'FLOAT') THEN shown_as('number', 'TO_CHAR(#, ''TM9'')')
      WHEN data_type = 'BINARY_FLOAT' THEN shown_as('float', 'RAWTOHEX(UTL_RAW.CAST_FROM_BINARY_FLOAT(#))')
      WHEN data_type = 'BINARY_DOUBLE' THEN shown_as('double', 'RAWTOHEX(UTL_RAW.CAST_FROM_BINARY_DOUBLE(#))')
      WHEN data_type LIKE '%TIME ZONE' THEN shown_as('timestamp',
        'TRIM(TO_CHAR(SYS_EXTRACT_UTC(CAST(# AS TIMESTAMP(9) WITH TIME ZONE)), ' || moment || '))')
      WHEN data_type = 'DATE' OR data_type LIKE 'TIMESTAMP%' THEN shown_as('timestamp',
        'TRIM(TO_CHAR(CAST(# AS TIMESTAMP(9)), ' || moment || '))')
      WHEN data_type LIKE 'INTERVAL YEAR%' THEN shown_as('months',
        'TO_CHAR(EXTRACT(YEAR FROM #) * 12 + EXTRACT(MONTH FROM #))')
      WHEN data_type LIKE 'INTERVAL DAY%' THEN shown_as('seconds', 'TO_CHAR(EXTRACT(DAY FROM #) * 86400'
        || ' + EXTRACT(HOUR FROM #) * 3600 + EXTRACT(MINUTE FROM #) * 60 + EXTRACT(SECOND FROM #), ''TM9'')')
      WHEN data_type = 'BOOLEAN' THEN shown_as('boolean', 'CASE WHEN # THEN ''true'' WHEN NOT # THEN ''false'' END')
      WHEN data_type = 'VECTOR' THEN shown_as('vector', 'FROM_VECTOR(#)')
      WHEN data_type = 'RAW' THEN shown_as('binary', 'TO_BLOB(#)')
      WHEN data_type IN ('BLOB', 'LONG RAW') THEN shown_as('binary', '#')
      WHEN data_type LIKE '%CHAR%' OR data_type IN ('CLOB', 'NCLOB', 'LONG') THEN shown_as('text', 'TO_CLOB(#)')
      WHEN data_type IN ('ROWID', 'UROWID') THEN shown_as('text', 'TO_CLOB(CAST(# AS VARCHAR2(4000)))')
      WHEN data_type = 'BFILE' THEN shown_as('text', 'TO_CLOB(capture_answers.name_of(#))')
      WHEN data_type = 'XMLTYPE' THEN shown_as('text', 'XMLSERIALIZE(CONTENT # AS CLOB)')
      WHEN data_type = 'JSON' THEN shown_as('json', 'JSON_SERIALIZE(# RETURNING CLOB)')
      ELSE shown_as('json', 'JSON_SERIALIZE(JSON(#) RETURNING CLOB)')
    END;
  END;

  PROCEDURE put(text VARCHAR2) IS
  BEGIN
    UTL_FILE.PUT_RAW(target, UTL_RAW.CAST_TO_RAW(text), TRUE);
  END;

  PROCEDURE put_bytes(bytes BLOB) IS
  BEGIN
    IF bytes IS NULL THEN
      put('NULL');
      RETURN;
    END IF;
    FOR part IN 0 .. CEIL(DBMS_LOB.GETLENGTH(bytes) / hex_bytes) - 1 LOOP
      put(RAWTOHEX(DBMS_LOB.SUBSTR(bytes, hex_bytes, part * hex_bytes + 1)));
    END LOOP;
  END;

  PROCEDURE put_text(text CLOB) IS
    bytes BLOB;
    byte_at INTEGER := 1;
    character_at INTEGER := 1;
    conversion INTEGER := DBMS_LOB.DEFAULT_LANG_CTX;
    warning INTEGER;
  BEGIN
    IF text IS NULL THEN
      put('NULL');
    ELSIF DBMS_LOB.GETLENGTH(text) > 0 THEN
      DBMS_LOB.CREATETEMPORARY(bytes, TRUE);
      DBMS_LOB.CONVERTTOBLOB(
        bytes, text, DBMS_LOB.LOBMAXSIZE, byte_at, character_at, NLS_CHARSET_ID('AL32UTF8'), conversion, warning);
      put_bytes(bytes);
      DBMS_LOB.FREETEMPORARY(bytes);
    END IF;
  END;

  PROCEDURE put_rows(query CLOB, cols answer_columns) IS
    handle INTEGER := DBMS_SQL.OPEN_CURSOR;
    ignored INTEGER;
    plain VARCHAR2(4000);
    text CLOB;
    bytes BLOB;
  BEGIN
    DBMS_SQL.PARSE(handle, query, DBMS_SQL.NATIVE);
    FOR i IN 1 .. cols.COUNT LOOP
      IF cols(i).kind = 'binary' THEN
        DBMS_SQL.DEFINE_COLUMN(handle, i, bytes);
      ELSIF cols(i).kind IN ('text', 'json') THEN
        DBMS_SQL.DEFINE_COLUMN(handle, i, text);
      ELSE
        DBMS_SQL.DEFINE_COLUMN(handle, i, plain, 4000);
      END IF;
    END LOOP;
    ignored := DBMS_SQL.EXECUTE(handle);
    WHILE DBMS_SQL.FETCH_ROWS(handle) > 0 LOOP
      FOR i IN 1 .. cols.COUNT LOOP
        IF cols(i).kind = 'binary' THEN
          DBMS_SQL.COLUMN_VALUE(handle, i, bytes);
          put_bytes(bytes);
        ELSIF cols(i).kind IN ('text', 'json') THEN
          DBMS_SQL.COLUMN_VALUE(handle, i, text);
          put_text(text);
        ELSE
          DBMS_SQL.COLUMN_VALUE(handle, i, plain);
          put(NVL(plain, 'NULL'));
        END IF;
        put(CASE WHEN i = cols.COUNT THEN CHR(10) ELSE tab END);
      END LOOP;
    END LOOP;
    DBMS_SQL.CLOSE_CURSOR(handle);
  END;

  PROCEDURE save_table(wanted VARCHAR2, as_of NUMBER DEFAULT NULL) IS
    file_name VARCHAR2(200) := 'CAPTURE.' || wanted || CASE WHEN as_of IS NOT NULL THEN '@' || as_of END || '.tsv';
    source VARCHAR2(200) := 'capture."' || wanted || '"' || CASE WHEN as_of IS NOT NULL THEN ' AS OF SCN ' || as_of END;
    cols answer_columns;
    names VARCHAR2(32767);
    kinds VARCHAR2(32767);
    expressions VARCHAR2(32767);
    copied VARCHAR2(32767);
  BEGIN
    EXECUTE IMMEDIATE q'[ALTER SESSION SET nls_numeric_characters = '.,']';
    -- Stored columns, invisible ones too. A virtual column is one with an expression.
    FOR c IN (SELECT column_name, data_type FROM dba_tab_cols
              WHERE owner = 'CAPTURE' AND table_name = wanted AND column_name NOT LIKE 'SYS\_%' ESCAPE '\'
                AND (virtual_column = 'NO' OR default_length IS NULL)
              ORDER BY internal_column_id) LOOP
      cols(cols.COUNT + 1) := described(c.column_name, c.data_type);
      names := names || tab || c.column_name;
      kinds := kinds || tab || cols(cols.COUNT).kind;
      expressions := expressions || ',' || cols(cols.COUNT).expression;
      copied := copied || CASE WHEN c.data_type LIKE 'LONG%' THEN ',TO_LOB(' || c.column_name || ') ' ELSE ',' END
        || c.column_name;
    END LOOP;
    -- No SQL function takes a LONG, except TO_LOB while it fills another table.
    IF copied LIKE '%TO_LOB(%' THEN
      FOR old IN (SELECT 1 FROM user_tables WHERE table_name = 'CAPTURE_COPY') LOOP
        EXECUTE IMMEDIATE 'DROP TABLE capture_copy PURGE';
      END LOOP;
      EXECUTE IMMEDIATE 'CREATE TABLE capture_copy TABLESPACE capture_big AS SELECT ' || SUBSTR(copied, 2)
        || ' FROM ' || source;
      source := 'capture_copy';
    END IF;
    target := UTL_FILE.FOPEN('CAPTURE_FILES', file_name, 'wb', 32767);
    put(SUBSTR(names, 2) || CHR(10));
    put(SUBSTR(kinds, 2) || CHR(10));
    put_rows('SELECT ' || SUBSTR(expressions, 2) || ' FROM ' || source, cols);
    UTL_FILE.FCLOSE(target);
  EXCEPTION
    WHEN OTHERS THEN
      -- Half an answer would pass for a whole one.
      IF UTL_FILE.IS_OPEN(target) THEN
        UTL_FILE.FCLOSE(target);
        UTL_FILE.FREMOVE('CAPTURE_FILES', file_name);
      END IF;
      DBMS_OUTPUT.PUT_LINE(SQLERRM || ' in ' || file_name);
  END;

  PROCEDURE save_all(busy_table VARCHAR2 DEFAULT NULL) IS
  BEGIN
    FOR t IN (SELECT table_name FROM dba_tables
              WHERE owner = 'CAPTURE' AND dropped = 'NO' AND nested = 'NO' AND NVL(iot_type, 'IOT') = 'IOT'
                AND table_name <> NVL(busy_table, ' ')) LOOP
      save_table(t.table_name);
    END LOOP;
    IF busy_table IS NOT NULL THEN
      FOR s IN (SELECT scn FROM capture_scns
                UNION SELECT checkpoint_change# FROM v$backup_datafile
                WHERE checkpoint_change# > (SELECT MIN(scn) FROM capture_scns)) LOOP
        save_table(busy_table, s.scn);
      END LOOP;
    END IF;
  END;
END;
/
SHOW ERRORS
