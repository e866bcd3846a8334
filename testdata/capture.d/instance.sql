-- Archived logs for backups of an open database, and caches for tablespaces of other block sizes.
ALTER SYSTEM SET log_archive_dest_1 = 'LOCATION=/opt/oracle/capture/archive' SCOPE = SPFILE;
ALTER SYSTEM SET db_create_file_dest = '/opt/oracle/oradata' SCOPE = SPFILE;
ALTER SYSTEM SET db_2k_cache_size = 16M SCOPE = SPFILE;
ALTER SYSTEM SET db_16k_cache_size = 16M SCOPE = SPFILE;
ALTER PLUGGABLE DATABASE freepdb1 SAVE STATE;
SHUTDOWN IMMEDIATE
STARTUP MOUNT
ALTER DATABASE ARCHIVELOG;
ALTER DATABASE OPEN;
