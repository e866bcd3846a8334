package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Names;
import io.github.unrman.testdata.backup.SectionHeader;
import io.github.unrman.testdata.backup.StrayFiles;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which backup is read, and what is said when that is not clear. */
class SelectionTest {
    private static final Layout PLAIN = Layout.uncompressed(7)
            .with(Axis.HEADER_PLACE, HeaderPlace.LAST)
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 3);

    private final Days days = Days.get();

    private Layout layout = PLAIN;

    @TempDir
    Path folder;

    private static Selection until(long scn) {
        return new Selection(null, null, scn, null, false);
    }

    private static void assertRefused(List<Path> paths, Refusal.Kind kind, String... words) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> Served.open(paths));
        assertThat(refusal).hasMessageContainingAll(words);
        assertThat(refusal.kind()).isEqualTo(kind);
    }

    @Test
    void theNewestIsReadUnlessTagOrUntilSayOtherwise() throws IOException {
        List<Path> paths = new ArrayList<>();
        for (int day = 0; day < 3; day++) {
            paths.addAll(days.backup(day, PLAIN).writeTo(folder).paths());
        }
        Served.assertAll(Served.open(paths), days.wednesday());
        Served.assertAll(Served.open(paths, new Selection(null, " day1 ", null, null, false)), days.tuesday());
        Served.assertAll(Served.open(paths, until(Days.MONDAY_SCN + 1)), days.monday());
        Served.assertAll(
                Served.open(paths, new Selection(null, null, null, Days.MONDAY.plusHours(30), false)), days.tuesday());
        assertThatThrownBy(() -> Served.open(paths, until(Days.MONDAY_SCN - 1)))
                .hasMessageContaining("no backup is as old as SCN " + (Days.MONDAY_SCN - 1));
    }

    @Test
    void aLevel1AloneNamesItsParent() throws IOException {
        WrittenBackup base = days.backup(0, PLAIN).level0().writeTo(folder);
        WrittenBackup second = days.backup(1, PLAIN).level1Since(base).writeTo(folder);
        WrittenBackup third = days.backup(2, PLAIN).level1Since(second).writeTo(folder);
        assertRefused(second.paths(), Refusal.Kind.INPUT, "incremental", "SCN " + Days.MONDAY_SCN);
        assertRefused(
                Served.join(base.paths(), third.paths()),
                Refusal.Kind.INPUT,
                "SCN " + (Days.MONDAY_SCN + Days.SCNS_PER_DAY));
    }

    @Test
    void aSetWithoutItsLastPieceNamesWhatIsMissing() throws IOException {
        List<Path> paths = new ArrayList<>(days.backup(0, PLAIN).writeTo(folder).paths());
        paths.remove(2);
        assertThat(Served.open(paths).gaps()).singleElement().asString().contains("stops at block");
    }

    @Test
    void lastNightsLevel1CutShortIsNamedUnlessRuledOut() throws IOException {
        Layout layout = PLAIN.with(Axis.PIECES_PER_SET, 1);
        WrittenBackup base = days.backup(0, layout).level0().writeTo(folder);
        List<Path> top =
                days.backup(1, layout).level1Since(base).writeTo(folder).paths();
        byte[] whole = Files.readAllBytes(top.get(0));
        List<Path> paths = Served.join(base.paths(), top);
        for (int blocks : new int[] {0, 1, 3, 9}) {
            Files.write(top.get(0), Arrays.copyOf(whole, blocks * 8192 + 100));
            assertRefused(paths, Refusal.Kind.INPUT, top.get(0).toString());
        }
        Served.assertAll(Served.open(paths, new Selection(null, "DAY0", null, null, false)), days.monday());
        Served.assertAll(Served.open(paths, until(Days.MONDAY_SCN)), days.monday());
    }

    @Test
    void anOldBrokenSetDoesNotMatter() throws IOException {
        List<Path> old = new ArrayList<>(days.backup(0, PLAIN).writeTo(folder).paths());
        old.remove(2);
        Served.assertAll(
                Served.open(
                        Served.join(old, days.backup(1, PLAIN).writeTo(folder).paths())),
                days.tuesday());
    }

    @Test
    void aFileBackedUpOnlyOnceJoinsTheNewerBackup() throws IOException {
        List<Path> once = days.backup(0, PLAIN).writeTo(folder).paths();
        List<Path> others = days.wednesday().subList(0, 4);
        List<Path> newer = Backup.of(PLAIN)
                .datafiles(others)
                .time(Days.MONDAY.plusDays(2))
                .writeTo(folder)
                .paths();
        Served.assertAll(
                Served.open(Served.join(once, newer)),
                Served.join(others, days.monday().subList(4, days.monday().size())));
    }

    @Test
    void twoDatabasesNeedADbid() throws IOException {
        List<Path> other =
                new Database("OTHER").dbid(42).write(folder.resolve("other")).paths();
        List<Path> paths = Served.join(
                Backup.of(PLAIN).datafiles(other).writeTo(folder).paths(),
                days.backup(0, PLAIN).writeTo(folder).paths());
        assertRefused(paths, Refusal.Kind.USAGE, "OTHER (DBID 42)", "DAYS", "OpenOptions.dbid");
        Served.assertAll(Served.open(paths, new Selection(42L, null, null, null, false)), other);
        assertThat(new Backups(FileSource.all(paths), 2).inventory().databases())
                .extracting(Inventory.Database::name)
                .containsExactlyInAnyOrder("OTHER", "DAYS");
    }

    @Test
    void aPdbAloneIsRead() throws IOException {
        Database database = new Database("CDB").release(Release.V18C);
        Container pdb = database.pdb("SALES");
        List<Path> files = database.write(folder.resolve("db")).paths(pdb);
        Served.assertAll(
                Served.open(Backup.of(PLAIN).datafiles(files).writeTo(folder).paths()), files);
    }

    @Test
    void branchesOfIncarnationsAreChosenByName() throws IOException {
        Database database = new Database("DAYS")
                .resetlogs(Days.MONDAY_SCN + 5, Days.MONDAY.plusDays(5))
                .checkpoint(Days.MONDAY_SCN + 9000, Days.MONDAY.plusDays(6));
        List<Path> files = database.write(folder.resolve("db")).paths();
        List<Path> newer = Backup.of(PLAIN)
                .datafiles(files)
                .time(Days.MONDAY.plusDays(6))
                .writeTo(folder)
                .paths();
        List<Path> both =
                Served.join(newer, days.backup(2, PLAIN).writeTo(folder).paths());
        String branch = "DAYS@" + (Days.MONDAY_SCN + 5);
        assertRefused(both, Refusal.Kind.USAGE, branch);
        Served.assertAll(Served.open(both, Selection.NEWEST.withDatabase(branch)), files);
        long first = Served.open(days.monday()).datafiles().get(0).header().resetlogsScn();
        Served.assertAll(Served.open(both, Selection.NEWEST.withDatabase("days@" + first)), days.wednesday());
        // A backup from before the branching is an ancestor, and no rival.
        DatabaseImage afterAncestor = Served.open(
                Served.join(newer, days.backup(0, PLAIN).writeTo(folder).paths()));
        assertThat(afterAncestor.datafiles().get(0).header().resetlogsScn()).isEqualTo(Days.MONDAY_SCN + 5);
    }

    /** The source was backed up once, at hour 24. */
    @ParameterizedTest
    @ValueSource(strings = {"30", "30 42", "72 96 120", "0 72 96 120"})
    void aCloneOfTheSameNameIsNoticedThoughItBranchedOffLongAgoAndIsAhead(String clonesHours) throws IOException {
        Database clone = new Database("DAYS").resetlogs(Days.MONDAY_SCN / 2, Days.MONDAY.minusDays(60));
        List<Path> paths = new ArrayList<>(nightly(new Database("DAYS"), Days.MONDAY_SCN, 24));
        for (String hour : clonesHours.split(" ", -1)) {
            paths.addAll(nightly(clone, 2 * Days.MONDAY_SCN, Integer.parseInt(hour)));
        }
        assertRefused(paths, Refusal.Kind.USAGE, "DAYS@1 ", "DAYS@" + Days.MONDAY_SCN / 2);
    }

    /** The source's one backup is old, and its SCN fits among the clone's. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSourceAmongTheBackupsOfItsCloneIsNoticed(boolean resetlogsListed) throws IOException {
        layout = PLAIN.with(Axis.RESETLOGS_LISTED, resetlogsListed);
        Database clone = new Database("DAYS").resetlogs(Days.MONDAY_SCN / 2, Days.MONDAY.minusDays(60));
        List<Path> paths = new ArrayList<>();
        for (int hour : new int[] {0, 72, 96, 120}) {
            paths.addAll(nightly(clone, Days.MONDAY_SCN, hour));
        }
        List<Path> newest = nightly(clone, Days.MONDAY_SCN, 144);
        paths.addAll(newest);
        AtomicLong indexed = new AtomicLong();
        new Backups(FileSource.all(paths), 1, IndexStore.NONE, indexed::addAndGet).open(Selection.NEWEST);
        long own = newest.stream().mapToLong(path -> path.toFile().length()).sum();
        assertThat(indexed.get() == own).as("no older set was read").isEqualTo(resetlogsListed);

        paths.addAll(nightly(new Database("DAYS"), Days.MONDAY_SCN, 24));
        assertRefused(paths, Refusal.Kind.USAGE, "DAYS@1 ", "DAYS@" + Days.MONDAY_SCN / 2);
    }

    /** A recovery was rehearsed on another host, which has been backed up ever since. */
    @Test
    void twoRecoveriesToOneScnAreToldApart() throws IOException {
        layout = PLAIN.with(Axis.RESETLOGS_LISTED, true);
        Database rehearsal = new Database("DAYS").resetlogs(Days.MONDAY_SCN / 2, Days.MONDAY.minusDays(61));
        Database production = new Database("DAYS").resetlogs(Days.MONDAY_SCN / 2, Days.MONDAY.minusDays(60));
        List<Path> paths = new ArrayList<>(nightly(production, Days.MONDAY_SCN, 0));
        paths.addAll(nightly(rehearsal, Days.MONDAY_SCN, 3));

        assertRefused(paths, Refusal.Kind.USAGE, "branched apart");
    }

    /** Each has the same files, or the source's set would be read for those that the clone lacks. */
    private List<Path> nightly(Database database, long scn, int hour) throws IOException {
        database.tablespace("DATA");
        database.checkpoint(scn + hour, Days.MONDAY.plusHours(hour));
        return Backup.of(layout)
                .datafiles(database.write(folder.resolve("files" + hour)).paths())
                .tag("NIGHTLY")
                .writeTo(folder)
                .paths();
    }

    @Test
    void aCloneWithTheSameDbidIsChosenByName() throws IOException {
        List<Path> clone = new Database("TEST")
                .checkpoint(Days.MONDAY_SCN + 9000, Days.MONDAY.plusDays(1))
                .write(folder.resolve("clone"))
                .paths();
        List<Path> paths = Served.join(
                Backup.of(PLAIN).datafiles(clone).writeTo(folder).paths(),
                days.backup(0, PLAIN).writeTo(folder).paths());
        assertRefused(paths, Refusal.Kind.USAGE, "TEST (DBID", "DAYS (DBID", "OpenOptions.database");
        Served.assertAll(Served.open(paths, Selection.NEWEST.withDatabase(" days ")), days.monday());
        Served.assertAll(Served.open(paths, Selection.NEWEST.withDatabase("TEST")), clone);
    }

    @Test
    void anEmptyPieceInARecoveryAreaIsNoticedByItsName() throws IOException {
        List<Path> monday = days.backup(0, PLAIN).writeTo(folder).paths();
        Path day = Files.createDirectory(folder.resolve("2026_03_03"));
        for (String tag : List.of("TAG20260303T220000", "NIGHTLY")) {
            Path empty = Files.createFile(day.resolve("o1_mf_nnndf_" + tag + "_k8x2m4qz_.bkp"));
            List<Path> paths = Served.join(monday, List.of(empty));
            assertRefused(paths, Refusal.Kind.INPUT, empty.toString());
            Served.assertAll(Served.open(paths, new Selection(null, "DAY0", null, null, false)), days.monday());
        }
        Path older = Files.createFile(day.resolve("o1_mf_nnndf_TAG20260301T220000_k8x2m4qz_.bkp"));
        Path logs = Files.createFile(day.resolve("o1_mf_annnn_TAG20260303T220000_k8x2m4qz_.bkp"));
        assertThat(Served.open(Served.join(monday, List.of(older, logs))).gaps())
                .isEmpty();
    }

    @Test
    void aMiddlePieceOfALevel1ThatMayBeCutIsNotFilledFromItsParent() throws IOException {
        Layout layout = PLAIN.with(Axis.BLOCK_ZERO, false).with(Axis.TRAILING_BLOCKS, 0);
        WrittenBackup base = days.backup(0, layout).level0().writeTo(folder);
        List<Path> top =
                days.backup(1, layout).level1Since(base).writeTo(folder).paths();
        byte[] middle = Files.readAllBytes(top.get(1));
        Files.write(top.get(1), Arrays.copyOf(middle, middle.length - 8192));
        assertThatThrownBy(() -> Served.scan(Served.open(Served.join(base.paths(), top)), days.tuesday()))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("cut short");

        // Recovery starts from the parent instead.
        Selection recovery = Selection.NEWEST.forRecovery(Days.MONDAY_SCN + Days.SCNS_PER_DAY, null, true);
        DatabaseImage image = Served.open(Served.join(base.paths(), top), recovery);
        assertThat(image.datafiles())
                .anyMatch(file -> file.header().checkpoint().scn() == Days.MONDAY_SCN);
        assertThat(image.verify(bytes -> {}, null).damage()).isEmpty();
    }

    @Test
    void zerosOverTheEndOfAMiddlePieceOfALevel1AreNoPadding() throws IOException {
        Layout layout =
                PLAIN.with(Axis.BLOCK_ZERO, true).with(Axis.TRAILING_BLOCKS, 2).with(Axis.TRAILING_VALID, false);
        WrittenBackup base = days.backup(0, layout).level0().writeTo(folder);
        List<Path> top =
                days.backup(1, layout).level1Since(base).writeTo(folder).paths();
        List<Path> all = Served.join(base.paths(), top);
        Served.scan(Served.open(all), days.tuesday());

        byte[] middle = Files.readAllBytes(top.get(1));
        Arrays.fill(middle, middle.length - 3 * 8192, middle.length, (byte) 0);
        Files.write(top.get(1), middle);
        assertThatThrownBy(() -> Served.scan(Served.open(all), days.tuesday()))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("ends in zeros");
    }

    @Test
    void aCutPieceOf16KBlocksDoesNotPassForAnSpfiles() throws IOException {
        Database database = new Database("WIDE");
        Tablespace large = database.tablespace("LARGE").blockSize(16_384);
        Table table = database.table("APP.T", "ID NUMBER").in(large).row(1);
        WrittenDatabase first = database.write(folder.resolve("first"));
        Layout layout = PLAIN.with(Axis.BLOCK_ZERO, false).with(Axis.PIECES_PER_SET, 1);
        List<Path> older =
                Backup.of(layout).datafiles(first.paths()).writeTo(folder).paths();
        table.row(2);
        List<Path> files = database.writeAfter(first, folder.resolve("second")).paths(large);
        List<Path> newer =
                Backup.of(layout).datafiles(files).tag("NEWER").writeTo(folder).paths();
        byte[] whole = Files.readAllBytes(newer.get(0));
        for (int halves = 2; halves < 14; halves++) {
            Files.write(newer.get(0), Arrays.copyOf(whole, halves * 8192));
            assertRefused(
                    Served.join(older, newer), Refusal.Kind.INPUT, newer.get(0).toString());
        }
    }

    @Test
    void aLostLastSectionIsAGap() throws IOException {
        for (SectionHeader header : List.of(SectionHeader.FIRST, SectionHeader.EVERY)) {
            Layout layout = PLAIN.with(Axis.SECTIONS, 5).with(Axis.SECTION_HEADER, header);
            List<Path> pieces = Backup.of(layout)
                    .datafiles(days.monday().get(0))
                    .writeTo(folder.resolve(header.name()))
                    .paths();
            assertThat(Served.open(pieces).gaps()).isEmpty();
            DatabaseImage image = Served.open(pieces.subList(0, 4));
            assertThat(image.gaps()).singleElement().asString().contains("sections after piece 4");
            assertThatThrownBy(() -> image.restore(1, (position, data, offset, length) -> {}))
                    .isInstanceOf(Refusal.class);
        }
    }

    @Test
    void manyShuffledPiecesUnderRandomNames() throws IOException {
        Layout layout = PLAIN.with(Axis.PIECES_PER_SET, 70)
                .with(Axis.NAMES, Names.RANDOM)
                .with(Axis.TRAILING_BLOCKS, 0);
        List<Path> paths =
                new ArrayList<>(days.backup(0, layout).copies(2).writeTo(folder).paths());
        Collections.shuffle(paths, new Random(1));
        assertThat(paths).hasSizeGreaterThan(128);
        Served.assertAll(Served.open(paths), days.monday());
    }

    @Test
    void theInventoryListsEveryFile() throws IOException {
        WrittenBackup base = days.backup(0, PLAIN).level0().withAutobackup().writeTo(folder);
        List<Path> top = days.backup(1, PLAIN).level1Since(base).writeTo(folder).paths();
        List<Path> paths = Served.join(
                base.paths(),
                top,
                StrayFiles.writeTo(folder, 1),
                days.wednesday().subList(0, 1));
        Inventory inventory = new Backups(FileSource.all(paths), 2).inventory();
        List<Inventory.Backup> backups = inventory.databases().get(0).backups();
        assertThat(backups)
                .extracting(Inventory.Backup::kind)
                .containsExactly(
                        "datafile", "incremental backup set", "incremental backup set", "backup set", "backup set");
        assertThat(backups).allMatch(backup -> backup.missing().isEmpty());
        assertThat(Stream.concat(
                        backups.stream()
                                .flatMap(backup -> backup.pieces().stream())
                                .map(Inventory.Piece::name),
                        inventory.passedOver().stream().map(Inventory.PassedOver::name)))
                .containsExactlyInAnyOrderElementsOf(
                        paths.stream().map(Path::toString).toList());
    }
}
