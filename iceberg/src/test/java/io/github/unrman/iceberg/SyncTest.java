package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.BatchOptions;
import io.github.unrman.BatchResult;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.SyncResult;
import io.github.unrman.SyncResult.Change;
import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.UserTypes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of night does to a table in a folder. */
class SyncTest {
    private static final String COLUMNS = "ID NUMBER(10), NAME VARCHAR2(80)";

    @TempDir
    Path folder;

    private Path lake;
    private Nights nights;
    private ScanOptions scan = new ScanOptions();

    @BeforeEach
    void begin() {
        lake = folder.resolve("lake");
        nights = new Nights(folder);
    }

    private static io.github.unrman.testdata.database.Table many(Database database, String columns) {
        return database.table("APP.T", columns).rows(6000, i -> new Object[] {i, "name " + i});
    }

    @Test
    void aNightCostsWhatChanged() {
        SyncResult.Synced first = night(database -> many(database, COLUMNS));
        assertThat(first.change()).isEqualTo(Change.CREATED);
        assertThat(first.filesWritten()).isGreaterThan(3);
        assertThat(table().currentSnapshot().summary())
                .containsEntry("unrman.scn", "5000000")
                .containsEntry("unrman.time", "2026-03-01T23:00:00")
                .containsEntry("unrman.dbid", "" + first.scan().origin().dbid());

        SyncResult.Synced quiet = night(database -> many(database, COLUMNS));
        assertThat(quiet.change()).isEqualTo(Change.UNCHANGED);
        assertThat(quiet.bytesRead()).isZero();
        assertThat(quiet.scan().rows()).isEqualTo(6000);

        SyncResult.Synced one = night(database -> many(database, COLUMNS).update(3000, 3000, "changed"));
        assertThat(one.filesWritten()).isOne();
        assertThat(one.filesKept()).isEqualTo(first.filesWritten() - 1);
        assertThat(one.bytesRead()).isLessThan(first.bytesRead() / 2);
        assertThat(table().snapshots()).hasSize(2);
    }

    @Test
    void aBlockThatACumulativeLevel1HoldsAgainCostsNoReadingOfItsRange() {
        nights.cumulative = true;
        night(database -> many(database, COLUMNS));
        night(database -> many(database, COLUMNS).update(3000, 3000, "changed"));

        assertThat(night(database -> many(database, COLUMNS).update(3000, 3000, "changed"))
                        .bytesRead())
                .isZero();
        assertThat(night(database -> many(database, COLUMNS).update(3000, 3000, "again"))
                        .filesWritten())
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"full", "differential", "cumulative"})
    void oldBlocksThatARecoveryBringsBackAreRead(String backup) {
        nights.cumulative = backup.equals("cumulative");
        night(named("old", "old"));
        night(named("new", "old"));
        // The first row's range is not read on this night, so its witness must be handed on.
        night(named("new", "new"));
        nights.goBackTo(1);
        Path full = nights.next(named("old", "old"));

        assertThat(synced(backup.equals("full") ? full : nights.pieces).filesWritten())
                .isEqualTo(2);
    }

    /** As in a tablespace that is transported again, from a database whose SCNs are lower. */
    @Test
    void oldScnsInAFullBackupProveNothing() {
        IntFunction<Consumer<Database>> changed = row ->
                database -> many(database, COLUMNS).update(0, 0, "changed").update(row, row, "changed");
        nights.next(database -> many(database, COLUMNS));
        nights.next(changed.apply(0));
        nights.next(changed.apply(600));
        nights.goBackTo(2);
        synced(nights.next(changed.apply(0)));
        nights.goBackTo(3);

        assertThat(synced(nights.next(changed.apply(600))).filesWritten()).isOne();
    }

    /** The second night's level 1, or a level 0 in its place, is older than the last run but no part of what that read. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecoveryOntoABranchThatWasLeftIsRead(boolean level0) {
        IntFunction<Consumer<Database>> changed =
                row -> database -> many(database, COLUMNS).update(row, row, "changed");
        nights.next(database -> many(database, COLUMNS));
        if (level0) {
            nights.startOver();
        }
        nights.next(changed.apply(1500));
        nights.goBackTo(1);
        night(database -> many(database, COLUMNS));
        nights.goBackTo(2);

        assertThat(night(changed.apply(1500)).filesWritten()).isOne();
    }

    private static Consumer<Database> named(String first, String last) {
        return database -> many(database, COLUMNS).update(1500, 1500, first).update(3000, 3000, last);
    }

    @Test
    void aFullBackupIsComparedAndNotWrittenAgain() {
        night(database -> many(database, COLUMNS));
        SyncResult.Synced same =
                sync(nights.next(database -> many(database, COLUMNS))).tables().get(0);
        assertThat(same.change()).isEqualTo(Change.UNCHANGED);
        assertThat(same.bytesRead()).isPositive();
        assertThat(table().snapshots()).hasSize(1);
        // The next level 1 follows on from that full backup.
        assertThat(night(database -> many(database, COLUMNS)).bytesRead()).isZero();
    }

    @Test
    void aRangeAfterOneThatChangedKeepsItsFile() throws IOException {
        int files = night(database -> many(database, COLUMNS)).filesWritten();
        Path full = nights.next(
                database -> many(database, COLUMNS).update(0, 0, "changed").update(5999, 5999, "changed"));

        SyncResult.Synced ends = sync(full).tables().get(0);

        assertThat(files).isGreaterThan(3);
        assertThat(ends.filesWritten()).isEqualTo(2);
        assertThat(ends.filesKept()).isEqualTo(files - 2);
        try (OracleBackup backup = Lakes.open(full);
                Stream<Path> all = Files.walk(lake.resolve("APP/T/data"))) {
            assertThat(Lakes.rows(table()))
                    .isEqualTo(Lakes.rows(backup.table("APP.T").scan()));
            assertThat(all.filter(Files::isRegularFile)).hasSize(files + 2);
        }
    }

    @Test
    void aNestedTableChangesWithoutItsRow() {
        Function<String, SyncResult.Synced> withNote = note -> night(database -> new UserTypes(database.root())
                .object("APP.GEO_T", "LAT NUMBER(4,2), SEEN DATE")
                .varray("APP.GEOS_T", "APP.GEO_T")
                .nestedTable("APP.NOTES_T", "VARCHAR2(9)")
                .object("APP.HOME_T", "GEOS APP.GEOS_T, GEO APP.GEO_T")
                .table("APP.T", "HOME APP.HOME_T, NOTES APP.NOTES_T, G MDSYS.SDO_GEOMETRY, ID NUMBER(9)")
                .row(
                        List.of(List.of(List.of(1.5, "2020-01-01T00:00")), Arrays.asList(2, null)),
                        List.of("a", note),
                        Arrays.asList(2001, null, Arrays.asList(1, 2, null), null, null),
                        1)
                .row(null, null, null, 2));

        assertThat(withNote.apply("first").change()).isEqualTo(Change.CREATED);
        assertThat(withNote.apply("first").change()).isEqualTo(Change.UNCHANGED);
        assertThat(withNote.apply("other").filesWritten()).isOne();

        assertThat(table().schema().findType("HOME.GEOS.element.LAT")).isEqualTo(Types.DecimalType.of(4, 2));
        assertThat(table().schemas()).hasSize(1);
    }

    @Test
    void anAttributeMovesWhileItsBlocksStay() {
        Consumer<Database> table = database -> new UserTypes(database.root())
                .object("APP.PAIR_T", "A VARCHAR2(9), B VARCHAR2(9)")
                .table("APP.T", "PAIR APP.PAIR_T")
                .row(List.of("a", "b"));
        night(table);
        assertThat(night(table.andThen(database -> database.root()
                                .amend("col$", Map.of("name", "SYS_NC00002$"), Map.of("segcol#", 3))
                                .amend("col$", Map.of("name", "SYS_NC00003$"), Map.of("segcol#", 2))))
                        .filesWritten())
                .isOne();
    }

    @Test
    void valuesThatWereBadComeWithTheOptionThatAdmitsThem() {
        Consumer<Database> table = database -> new UserTypes(database.root())
                .table("APP.T", "G MDSYS.SDO_GEOMETRY, AT TIMESTAMP(9) WITH LOCAL TIME ZONE")
                .row(point(4326), OffsetDateTime.parse("2020-01-01T00:00:00.123456789Z"))
                .row(point(27700), null);
        nights.next(table);
        scan.badValuesAsNull(true);
        assertThat(sync(nights.pieces).tables().get(0).scan().badValues()).containsOnlyKeys("G", "AT");

        scan.timestampUnit(TimestampUnit.MICROS);
        assertThat(night(table).scan().badValues()).containsOnlyKeys("G");
        scan.columnTypes(List.of("G=geometry(27700)"));
        assertThat(night(table).filesWritten()).isOne();
    }

    @Test
    void aGeometryKeepsItsSridInTheTableAndInEachSnapshot() {
        for (int srid : List.of(27700, 4326)) {
            night(database -> new UserTypes(database.root())
                    .table("APP.T", "G MDSYS.SDO_GEOMETRY, ID NUMBER(9)")
                    .row(point(srid), 1));
            assertThat(table().properties()).containsEntry("unrman.srids", "{\"G\":" + srid + "}");
        }
        scan.exclude(List.of("G"));
        sync(nights.pieces);

        assertThat(table().properties()).containsEntry("unrman.srids", "{}");
        assertThat(table().snapshots())
                .extracting(snapshot -> snapshot.summary().get("unrman.srids"))
                .containsExactly("{\"G\":27700}", "{\"G\":4326}", "{}");
    }

    /** A table has one SRID for each column, so nothing would tell the two kinds of coordinates apart. */
    @Test
    void filesOfOneCoordinateSystemAreNotKeptBesideAnother() {
        Function<Integer, Consumer<Database>> first = srid -> database -> new UserTypes(database.root())
                .table("APP.T", "G MDSYS.SDO_GEOMETRY, FILL CHAR(2000)")
                .rows(IntStream.range(0, 100)
                        .mapToObj(i -> new Object[] {i == 0 ? point(srid) : i == 99 ? point(4326) : null, "x"})
                        .toList());
        assertThat(night(first.apply(4326)).filesWritten()).isGreaterThan(1);
        nights.next(first.apply(8307));
        assertThat(sync(nights.pieces).refused())
                .singleElement()
                .satisfies(refused -> assertThat(refused.reason()).contains("4326"));
    }

    private static List<Object> point(int srid) {
        return Arrays.asList(2001, srid, Arrays.asList(1, 2, null), null, null);
    }

    @Test
    void anOverflowChangesWithoutItsLeaf() {
        for (String name : List.of("first", "other")) {
            SyncResult.Synced synced = night(database -> database.table("APP.T", COLUMNS)
                    .indexOrganized("ID")
                    .overflowAfter("ID")
                    .rows(500, i -> new Object[] {i, i == 5 ? name : "name " + i}));
            assertThat(synced.filesWritten()).isPositive();
        }
    }

    @Test
    void aMigratedRowChangesWithoutItsHead() {
        Consumer<String> withName = name -> night(database -> database.table("APP.T", COLUMNS)
                .rows(6000, i -> new Object[] {i, i == 5 ? name : "name " + i})
                .migrated(i -> i == 5));
        withName.accept("first");
        withName.accept("other");
        assertThat(table().snapshots()).hasSize(2);
    }

    @Test
    void columnsEvolveAndKeepTheirFiles() throws Exception {
        night(database -> many(database, "ID NUMBER(10,2), NAME VARCHAR2(80)"));
        Consumer<Database> wider = database ->
                many(database, "ID NUMBER(14,2), TITLE VARCHAR2(90)").addColumn("BORN DATE", null);
        assertThat(night(wider).filesWritten()).isZero();
        assertThat(table().schema().columns())
                .containsExactly(
                        Types.NestedField.optional(1, "ID", Types.DecimalType.of(14, 2)),
                        Types.NestedField.optional(2, "TITLE", Types.StringType.get()),
                        Types.NestedField.optional(3, "BORN", Types.TimestampType.withoutZone()));
        List<String> second = Lakes.rows(table());

        night(database -> database.table("APP.T", "ID NUMBER(14,3), BORN DATE").row(1, "2020-02-29T12:00:00"));
        assertThat(table().schema().columns())
                .extracting(Types.NestedField::fieldId)
                .containsExactly(4, 3);
        Path home = lake.resolve("APP/T");
        assertThat(Lakes.byPyIceberg(List.of(home)))
                .containsEntry(home + " 10000000", second)
                .containsEntry(home + " 15000000", Lakes.rows(table()));
    }

    @Test
    void aDefaultThatIsAddedChangesRowsInUnchangedBlocks() {
        night(database -> many(database, COLUMNS));
        assertThat(night(database -> many(database, COLUMNS).addColumn("STATE VARCHAR2(9) NOT NULL", "new"))
                        .filesKept())
                .isZero();
        assertThat(Lakes.rows(table())).allMatch(row -> row.endsWith("STATE=new}"));
    }

    @Test
    void columnsThatSwapNamesSwapValues() {
        night(database ->
                database.table("APP.T", "A VARCHAR2(9), B VARCHAR2(9)").row("x", "y"));
        night(database ->
                database.table("APP.T", "B VARCHAR2(9), A VARCHAR2(9)").row("x", "y"));
        assertThat(Lakes.rows(table())).containsExactly("{B=x, A=y}");
    }

    @Test
    void otherOptionsTakeEffectInUnchangedBlocks() {
        night(database -> many(database, COLUMNS));
        scan = scan.copy().rowId(true);
        assertThat(night(database -> many(database, COLUMNS)).filesKept()).isZero();
        scan = scan.copy().exclude(List.of("NAME"));
        assertThat(night(database -> many(database, COLUMNS)).filesKept()).isZero();
    }

    @Test
    void aTruncateOrAMoveRewritesTheTable() {
        night(database -> many(database, COLUMNS));
        assertThat(night(database -> many(database, COLUMNS).truncate()).scan().rows())
                .isZero();
        assertThat(night(database -> many(database, COLUMNS).in(database.tablespace("OTHER")))
                        .rowsWritten())
                .isEqualTo(6000);
    }

    @Test
    void fittedNumbersWiden() {
        scan = scan.copy().numbers("fit");
        Function<String, SyncResult.Synced> withLast = last -> {
            nights.next(database -> database.table("APP.T", "N NUMBER, NAME VARCHAR2(80)")
                    .rows(6000, i -> new Object[] {i == 5999 ? new BigDecimal(last) : i, "name " + i}));
            return sync(nights.pieces).tables().get(0);
        };
        assertThat(withLast.apply("7").change()).isEqualTo(Change.CREATED);
        assertThat(table().schema().findType("N")).isEqualTo(Types.LongType.get());
        assertThat(withLast.apply("0.5").filesKept()).isZero();
        assertThat(table().schema().findType("N")).isEqualTo(Types.DecimalType.of(19, 1));
        assertThat(withLast.apply("1e20").filesWritten()).isOne();
        assertThat(table().schema().findType("N")).isEqualTo(Types.DecimalType.of(22, 1));
        assertThat(Lakes.rows(table()))
                .hasSize(6000)
                .contains("{N=17.0, NAME=name 17}", "{N=100000000000000000000.0, NAME=name 5999}");
        assertThat(withLast.apply("1e60").filesKept()).isZero();
        assertThat(Lakes.rows(table()))
                .hasSize(6000)
                .contains("{N=17, NAME=name 17}", "{N=1" + "0".repeat(60) + ", NAME=name 5999}");
        assertThat(withLast.apply("1e60").change()).isEqualTo(Change.UNCHANGED);
    }

    @Test
    void aColumnThatLosesItsPrecisionIsFittedToAllItsNumbers() {
        scan = scan.copy().numbers("fit");
        night(database -> many(database, COLUMNS));
        nights.next(database -> many(database, "ID NUMBER, NAME VARCHAR2(80)").update(0, new BigDecimal("0.5"), "x"));
        assertThat(sync(nights.pieces).refused()).isEmpty();
        assertThat(Lakes.rows(table())).hasSize(6000).contains("{ID=0.5, NAME=x}", "{ID=5999.0, NAME=name 5999}");
    }

    @Test
    void aCloneUnderAnotherNameIsAnotherDatabase() {
        long dbid = night(database -> many(database, COLUMNS)).scan().origin().dbid();
        Database clone = new Database("TEST")
                .dbid(dbid)
                .resetlogs(5_000_001, LocalDateTime.of(2026, 3, 2, 9, 0))
                .checkpoint(6_000_000, LocalDateTime.of(2026, 3, 2, 10, 0));
        clone.table("APP.T", COLUMNS).row(1, "masked");
        assertThatThrownBy(() -> sync(clone.write(folder.resolve("clone")).folder()))
                .hasMessageContaining("another database");
        assertThat(table().snapshots()).hasSize(1);
    }

    @Test
    void everyTypeIsReadBack() throws Exception {
        nights.next(database -> database.table(
                        "APP.a b",
                        "N NUMBER, D NUMBER(5,2), W NUMBER(30,4), F BINARY_FLOAT, G BINARY_DOUBLE, R RAW(4), B BOOLEAN, T3 TIMESTAMP(3),"
                                + " T9 TIMESTAMP(9), Z TIMESTAMP WITH TIME ZONE, J JSON, V VECTOR(2, INT8), \"x.y\" CLOB")
                .row(
                        1.5,
                        2.25,
                        3,
                        0.5f,
                        0.25,
                        new byte[] {1, 2},
                        true,
                        "2020-01-02T03:04:05.678",
                        "9999-01-02T03:04:05.123456789",
                        OffsetDateTime.parse("2020-01-02T03:04:05+02:00"),
                        "{\"a\":1}",
                        new byte[] {-1, 2},
                        "ü"));
        sync(nights.pieces);
        Path home;
        try (Stream<Path> tables = Files.list(lake.resolve("APP"))) {
            home = tables.findAny().orElseThrow();
        }
        List<String> expected = List.of(
                "{N=1.5, D=2.25, W=3.0000, F=0.5, G=0.25, R=0102, B=true, T3=2020-01-02T03:04:05.678000,"
                        + " T9=9999-01-02T03:04:05.123456789, Z=2020-01-02T01:04:05.000000, J={\"a\":1}, V=[-1, 2], x.y=ü}");
        assertThat(Lakes.rows(Lakes.table(home))).isEqualTo(expected);
        assertThat(sync(nights.pieces).tables().get(0).change()).isEqualTo(Change.UNCHANGED);
        nights.next(database -> database.table("APP.OTHER", COLUMNS).row(1, "a"));
        assertThat(sync(nights.pieces).dropped()).containsExactly("APP.\"a b\"");
        assertThat(Lakes.byPyIceberg(List.of(home)).values()).containsExactly(expected);
    }

    @Test
    void aDroppedTableIsReportedAndKept() {
        night(database -> many(database, COLUMNS));
        nights.next(database -> many(database, COLUMNS).with(Trait.IN_RECYCLE_BIN));
        try (OracleBackup backup = Lakes.open(nights.pieces)) {
            assertThat(backup.sync(new BatchOptions().tables(List.of("APP.T")), Lakes.in(lake))
                            .dropped())
                    .containsExactly("APP.T");
            assertThatThrownBy(() -> backup.sync(new BatchOptions().tables(List.of("APP.TYPO")), Lakes.in(lake)))
                    .hasMessageContaining("no table fits");
        }
        assertThat(Lakes.rows(table())).hasSize(6000);
    }

    @Test
    void anOlderBackupOrAnotherDatabaseChangesNothing() {
        Path older = nights.next(database -> {
            database.table("APP.T", COLUMNS).row(1, "old");
            database.table("APP.GONE", COLUMNS).row(1, "old");
        });
        night(database -> database.table("APP.T", COLUMNS).row(1, "new"));
        assertThatThrownBy(() -> sync(older)).hasMessageContaining("older than the lake");
        Database other = new Database("OTHER").dbid(42).checkpoint(90_000_000, LocalDateTime.of(2026, 4, 1, 0, 0));
        other.table("APP.GONE", COLUMNS).row(1, "other");
        other.table("APP.T", COLUMNS).row(1, "other");
        assertThatThrownBy(() -> sync(other.write(folder.resolve("other")).folder()))
                .hasMessageContaining("another database");
        assertThat(table().snapshots()).hasSize(1);
        assertThat(Lakes.table(lake.resolve("APP/GONE"))).isNull();
    }

    @Test
    void aNewIncarnationRewritesTheTableEvenFromALowerScn() {
        night(database -> many(database, COLUMNS));
        Database reset = new Database("ORCL")
                .resetlogs(3_000_000, LocalDateTime.of(2026, 3, 2, 9, 0))
                .checkpoint(4_000_000, LocalDateTime.of(2026, 3, 2, 23, 0));
        many(reset, COLUMNS);
        assertThat(sync(reset.write(folder.resolve("reset")).folder())
                        .tables()
                        .get(0)
                        .rowsWritten())
                .isEqualTo(6000);
        assertThat(Lakes.rows(table())).hasSize(6000);
        assertThatThrownBy(() -> sync(nights.pieces)).hasMessageContaining("earlier incarnation");
    }

    @Test
    void aTableThatIsRefusedStaysAsItWas() {
        night(database -> many(database, COLUMNS));
        nights.next(database -> many(database, COLUMNS).update(1, 1, "changed").locked(row -> row == 5000));
        assertThat(sync(nights.pieces).refused())
                .extracting(BatchResult.Refused::kind)
                .containsExactly(Refusal.Kind.UNSETTLED);
        assertThat(table().snapshots()).hasSize(1);
    }

    @Test
    void whatAnotherEngineDeletedComesBack() {
        night(database -> many(database, COLUMNS));
        Table foreign = new BaseTable(
                new FolderOperations(new LocalDestination(new LocalSources(), false), lake + "/APP/T"), "T");
        foreign.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
        assertThat(night(database -> many(database, COLUMNS)).rowsWritten()).isEqualTo(6000);
    }

    @Test
    void aLastReadingThatNamesNoBaseIsNotTrusted() {
        long all = night(database -> many(database, COLUMNS)).bytesRead();
        String key = "unrman.last-reading";
        new BaseTable(new FolderOperations(new LocalDestination(new LocalSources(), false), lake + "/APP/T"), "T")
                .updateProperties()
                .set(key, table().properties().get(key).replace(":5000000:5000000;", ":5000000;"))
                .commit();

        assertThat(night(database -> many(database, COLUMNS)).bytesRead()).isEqualTo(all);
        assertThat(night(database -> many(database, COLUMNS)).bytesRead()).isZero();
    }

    @Test
    void aColumnThatAnotherEngineRenamedGetsItsNameBackOnAQuietNight() {
        night(database -> many(database, COLUMNS));
        new BaseTable(new FolderOperations(new LocalDestination(new LocalSources(), false), lake + "/APP/T"), "T")
                .updateSchema()
                .renameColumn("NAME", "LABEL")
                .commit();
        night(database -> many(database, COLUMNS));
        assertThat(table().schema().columns()).map(field -> field.name()).containsExactly("ID", "NAME");
    }

    @Test
    void aChangeShowsWhereverItLiesInAValue() {
        String half = "0123456789abcdef";
        String other = half.toUpperCase(Locale.ROOT);
        List<String> values = new ArrayList<>(List.of(half + other + "!", other + half + "!", "a", "a\0"));
        for (int place : new int[] {0, 7, 8, 15, 16, 24, 31}) {
            values.add(half + half);
            values.add(new StringBuilder(half + half)
                    .replace(place, place + 1, "?")
                    .toString());
        }
        for (String value : values) {
            assertThat(night(database -> database.table("APP.T", COLUMNS).rows(1, row -> new Object[] {1, value}))
                            .filesWritten())
                    .as(value)
                    .isOne();
        }
    }

    @Test
    void aWarehouseThatWasMovedIsRefused() throws IOException {
        night(database -> many(database, COLUMNS));
        lake = Files.move(lake, folder.resolve("moved"));
        assertThat(sync(nights.pieces).refused().get(0).reason()).contains("was written as");
    }

    private SyncResult.Synced night(Consumer<Database> tables) {
        nights.next(tables);
        return synced(nights.pieces);
    }

    /** Syncs a backup, and holds the table against its export. */
    private SyncResult.Synced synced(Path source) {
        SyncResult result = sync(source);
        assertThat(result.refused()).isEmpty();
        try (OracleBackup backup = Lakes.open(source)) {
            assertThat(Lakes.rows(table()))
                    .isEqualTo(Lakes.rows(backup.table("APP.T").scan(scan)));
        }
        return result.tables().get(0);
    }

    private SyncResult sync(Path source) {
        try (OracleBackup backup = Lakes.open(source)) {
            return backup.sync(new BatchOptions().scan(scan), Lakes.in(lake));
        }
    }

    private Table table() {
        return Lakes.table(lake.resolve("APP/T"));
    }
}
