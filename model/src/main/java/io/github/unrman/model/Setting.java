package io.github.unrman.model;

import org.jspecify.annotations.Nullable;

/** An option or a listing that a {@link Remedy} can point to. Each front end has its own name for it, or lacks it. */
public enum Setting {
    DBID("OpenOptions.dbid"),
    DATABASE("OpenOptions.database"),
    UNTIL("OpenOptions.untilScn"),
    AS_OF("OpenOptions.asOf"),
    PDB("OpenOptions.pdb"),
    CHARSET("OpenOptions.charset"),
    XML_PARSER("OpenOptions.xmlParser"),
    THREADS("OpenOptions.threads"),
    AS_STORED("OpenOptions.asStored"),
    SALVAGE("OpenOptions.salvage"),
    DELETED("OpenOptions.deleted"),
    DICTIONARY("OpenOptions.dictionary"),
    OVERWRITE("OpenOptions.overwrite"),
    WALLET("OpenOptions.wallets"),

    TABLE("OracleBackup.table"),
    OBJECT_ID("the objectId of OracleBackup.table"),
    DATAFILE("the datafile of OracleBackup.table"),

    QUERY("ScanOptions.query"),
    SELECT("ScanOptions.select"),
    EXCLUDE("ScanOptions.exclude"),
    PARTITION("ScanOptions.partitions"),
    COLUMN_TYPE("ScanOptions.columnTypes"),
    NUMBERS("ScanOptions.numbers"),
    TIMESTAMP_UNIT("ScanOptions.timestampUnit"),
    BAD_VALUES_AS_NULL("ScanOptions.badValuesAsNull"),
    ROWID("ScanOptions.rowId"),
    LOBS_TO("ScanOptions.lobsTo"),

    FROM("ChangeOptions.from"),
    TO("ChangeOptions.to"),

    KEY("LoadOptions.key or DiffOptions.key"),

    SCHEMA("BatchOptions.schemas"),
    TABLES("BatchOptions.tables"),
    PARTITION_BY("partitionBy"),
    RESUME("BatchOptions.resume"),
    MAX_FILE_SIZE("maxFileBytes"),
    COMPRESSION("Format.parquet"),
    ENCODING("CsvStyle.encoding"),

    DRIVER("LiveOptions.driverJars"),
    INTO("LoadOptions.into"),
    MODE("LoadOptions.mode"),
    LOGIN("LiveOptions.login"),

    LIST_CONTENTS("OracleBackup.contents()"),
    LIST_KEYS("OracleBackup.masterKeys()"),
    LIST_TABLES("OracleBackup.tables()"),
    LIST_COLUMNS("Table.columns()"),
    LIST_PARTITIONS("Table.partitions()"),
    LIST_SEGMENTS("OracleBackup.segments()"),
    VERIFY("OracleBackup.verify()"),
    PROBE("the probe command");

    private final String javaName;

    Setting(String javaName) {
        this.javaName = javaName;
    }

    /** Whether it gives up rows, values, files or the proof that the rows are right. Such a way out is advised last. */
    public boolean isRisky() {
        return switch (this) {
            case AS_STORED, SALVAGE, DELETED, DICTIONARY, BAD_VALUES_AS_NULL, OVERWRITE -> true;
            default -> false;
        };
    }

    /** The words of the Java API. */
    String inJava(@Nullable String value) {
        return value == null ? javaName : javaName + "(" + value + ")";
    }
}
