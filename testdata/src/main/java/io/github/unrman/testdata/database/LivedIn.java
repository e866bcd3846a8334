package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.storage.RollbackSegment;
import io.github.unrman.testdata.storage.Segment;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** What years of statistics jobs, database links and dropped tables leave in a dictionary. None of it is a user's table. */
public final class LivedIn {
    private static final int TABLE = 2;
    private static final int FIRST_ORACLE_TABLE = 20_000;
    private static final int FIRST_REMOTE_OBJECT = 70_000;
    private static final int UNDO_SEGMENTS = 3;
    private static final int WRAP = 812;
    private static final int ONLINE = 3;
    private static final long DEFERRED = 1L << 34;
    private static final long ORACLE_MAINTAINED = 0x400000;
    private static final List<Column> COLUMNS =
            Column.parseAll("SNAP_ID NUMBER NOT NULL, STAT_NAME VARCHAR2(64), TAKEN DATE, VALUE, FLAGS");

    private final Dictionary dictionary;
    private final ContainerWriter writer;
    private final Container container;

    LivedIn(Dictionary dictionary, ContainerWriter writer) {
        this.dictionary = dictionary;
        this.writer = writer;
        container = writer.container;
    }

    /**
     * A committed transaction that no block shows as such, for a {@link Container#livedIn} container.
     *
     * @param reuses how often its undo slot has been used since
     */
    public static Itl uncleaned(int reuses) {
        return new Itl(1 + reuses % UNDO_SEGMENTS, 3 + reuses % 7, WRAP - reuses, 0x00C000B1, 441, 7, 0, 0);
    }

    /** Rows that grow, as statistics and logins make them, migrate and chain. */
    static void wear(Container container, Function<String, Table> dictionaryTables) {
        dictionaryTables.apply("tab$").migrated(row -> row % 3 == 0).chained(row -> row % 5 == 1);
        for (String name : List.of("col$", "obj$", "seg$", "user$")) {
            dictionaryTables.apply(name).migrated(row -> row % 37 == 1).chained(row -> row % 53 == 3);
        }
        if (container.automaticUndo != null) {
            for (String name : List.of("tab$", "col$", "obj$")) {
                dictionaryTables
                        .apply(name)
                        .locked(row -> row % 9 == 2, uncleaned(0))
                        .locked(row -> row % 31 == 0, uncleaned(40));
            }
        }
    }

    void write() {
        for (int i = 0; i < container.oracleTables; i++) {
            oracleTable(i);
        }
        container.tables.stream().limit(3).forEach(this::namesakes);
        if (container.automaticUndo != null) {
            undoSegments(container.automaticUndo);
        }
    }

    /** It has no segment yet. Its row count is an estimate from a sample, and so not whole. */
    private void oracleTable(int number) {
        int id = FIRST_ORACLE_TABLE + number;
        ObjectRows rows = new ObjectRows(dictionary, new ObjectName("SYS", "WRH$_STATISTIC_" + number));
        TableLayout layout = new TableLayout(COLUMNS.subList(0, 2 + number % 4), List.of());
        int count = layout.entries.size();
        rows.object(id, TABLE, id)
                .set("flags", container.database.release == Release.V11_2 ? 0 : ORACLE_MAINTAINED)
                .insert();
        dictionary
                .row("tab$")
                .set(
                        "obj# dataobj# cols intcols kernelcols flags property",
                        id,
                        id,
                        count,
                        count,
                        count,
                        0x11,
                        DEFERRED)
                .set("rowcnt blkcnt analyzetime", new BigDecimal("0.333"), 0, Database.CREATED.plusDays(number))
                .at(container.tablespace("SYSTEM"), null)
                .insert();
        rows.columns(id, layout);
        dictionary.flush();
    }

    /** Its twin at the other end of a database link, and the deleted rows of a forerunner that was dropped. */
    private void namesakes(Table table) {
        int id = FIRST_REMOTE_OBJECT + 2 * container.tables.indexOf(table);
        ObjectRows rows = new ObjectRows(dictionary, table.name);
        rows.object(id, TABLE, null)
                .set("remoteowner linkname", table.name.owner(), "WAREHOUSE")
                .insert();
        rows.object(id + 1, TABLE, id + 1).insertDeleted();
        dictionary
                .row("tab$")
                .set("obj# dataobj# cols intcols property", id + 1, id + 1, 1, 1, DEFERRED)
                .insertDeleted();
    }

    private void undoSegments(Tablespace tablespace) {
        for (int number = 1; number <= UNDO_SEGMENTS; number++) {
            long idleSince = container.database.checkpoint.scn() - number;
            Segment segment = RollbackSegment.automatic(writer.space(tablespace), number, WRAP, idleSince);
            dictionary
                    .row("undo$")
                    .set("us# name user# status$", number, "_SYSSMU" + number + "_1261223759$", 1, ONLINE)
                    .set("scnbas scnwrp xactsqn undosqn inst#", 0, 0, WRAP, 130, 0)
                    .at(tablespace, segment)
                    .insert();
        }
    }
}
