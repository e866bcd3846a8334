-- Archived logs for backups of an open database, and caches for tablespaces of other block sizes.
ALTER SYSTEM SET log_archive_dest_1 = 'LOCATION=@INSIDE@/archive' SCOPE = SPFILE;
ALTER SYSTEM SET db_create_file_dest = '@INSIDE@' SCOPE = SPFILE;
ALTER SYSTEM SET db_2k_cache_size = 16M SCOPE = SPFILE;
ALTER SYSTEM SET db_16k_cache_size = 16M SCOPE = SPFILE;

-- Since 18.
ALTER SYSTEM SET wallet_root = '@INSIDE@/wallet' SCOPE = SPFILE;
ALTER PLUGGABLE DATABASE @SERVICE@ SAVE STATE;

SHUTDOWN IMMEDIATE
STARTUP MOUNT
ALTER DATABASE ARCHIVELOG;
ALTER DATABASE OPEN;
ALTER SYSTEM REGISTER;

-- Most databases log no supplemental data, and their redo has forms of its own.
DECLARE
  logged VARCHAR2(8);
BEGIN
  SELECT supplemental_log_data_min INTO logged FROM v$database;
  IF logged <> 'NO' THEN
    EXECUTE IMMEDIATE 'ALTER DATABASE DROP SUPPLEMENTAL LOG DATA';
  END IF;
END;
/
