-- The same rows under each kind of transparent data encryption. Before 23, a tablespace is always in CFB mode.
ALTER SESSION SET CURRENT_SCHEMA = capture;
CREATE SMALLFILE TABLESPACE capture_columns DATAFILE SIZE 4M AUTOEXTEND ON;
CREATE TABLE unknown_encrypted_columns (
  id NUMBER(9), region NUMBER(2) ENCRYPT NO SALT, placed DATE, total NUMBER(8,2) ENCRYPT, note VARCHAR2(3000) ENCRYPT)
  TABLESPACE capture_columns;
INSERT INTO unknown_encrypted_columns SELECT * FROM few_orders;
COMMIT;

BEGIN
  EXECUTE IMMEDIATE 'CREATE SMALLFILE TABLESPACE capture_cfb DATAFILE SIZE 4M AUTOEXTEND ON ENCRYPTION USING ''AES128'''
    || CASE WHEN DBMS_DB_VERSION.VERSION >= 23 THEN ' MODE ''CFB''' END || ' ENCRYPT';
END;
/
CREATE TABLE unknown_encrypted_cfb TABLESPACE capture_cfb AS SELECT * FROM few_orders;

-- Since 23.
CREATE SMALLFILE TABLESPACE capture_xts DATAFILE SIZE 4M AUTOEXTEND ON ENCRYPTION USING 'AES256' MODE 'XTS' ENCRYPT;
CREATE TABLE unknown_encrypted_xts TABLESPACE capture_xts AS SELECT * FROM few_orders;
