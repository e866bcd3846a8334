package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.options;
import static io.github.unrman.Reading.rows;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.StrayFiles;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders of backups as sites have them, on which other readers have given wrong rows or none. */
class FieldSetsTest extends ChangingShop {
    @Test
    void aLevel1NeedsItsParent() throws IOException {
        WrittenBackup level0 = backUp(LAYOUT).level0().writeTo(folder.resolve("sunday"));
        addItems(40);
        backUp(LAYOUT).level1Since(level0).writeTo(folder.resolve("monday"));
        assertRefused(INPUT, () -> Shop.read(folder.resolve("monday")))
                .containsPattern(
                        "needs its parent.* SCN " + level0.checkpoints().get(1));
        assertThat(Shop.read(folder)).isEqualTo(Shop.items(Shop.ROWS + 40));
    }

    @Test
    void aDatafileAddedAfterTheLevel0NeedsNoParent() throws IOException {
        WrittenBackup level0 = backUp(LAYOUT).level0().writeTo(folder);
        shop.database
                .table("SALES.LATE", "ID NUMBER(4)")
                .in(shop.database.tablespace("LATE"))
                .row(7);
        backUp(LAYOUT).level1Since(level0).writeTo(folder);
        assertThat(rows(folder, "SALES.LATE")).containsExactly(List.of("7"));
    }

    @Test
    void aLevel1CutShortNeverGivesTheOlderRows() throws IOException {
        WrittenBackup level0 = backUp(LAYOUT).level0().tag("SUNDAY").writeTo(folder);
        addItems(1000);
        Path level1 = backUp(LAYOUT.with(Axis.TRAILING_BLOCKS, 0))
                .level1Since(level0)
                .writeTo(folder)
                .paths()
                .get(0);
        byte[] whole = Files.readAllBytes(level1);
        for (int length : List.of(whole.length - 8192, whole.length / 2, 3 * 8192)) {
            Files.write(level1, Arrays.copyOf(whole, length));
            assertRefused(INPUT, () -> Shop.read(folder))
                    .contains(level1.getFileName().toString());
        }
        assertThat(Shop.read(folder, options().tag("sunday"))).isEqualTo(Shop.items(Shop.ROWS));
    }

    @Test
    void anAbsentSetIsNotMadeUpFromTheNightBefore() throws IOException {
        backUp(LAYOUT).writeTo(folder);
        var monday = written.checkpoint();
        shop.database.checkpoint(monday.scn() + 50_000, monday.time().plusDays(1));
        shop.items.row(Shop.item(Shop.ROWS));
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.tablespace("SYSTEM")))
                .tag("TUESDAY")
                .writeTo(folder);
        assertRefused(INPUT, () -> Shop.read(folder)).contains("seems to be absent", "untilScn");
        assertRefused(INPUT, () -> Shop.read(folder, options().tag("TUESDAY"))).contains("seems to be absent");
        assertThat(Shop.read(folder, options().untilScn(monday.scn()))).isEqualTo(Shop.items(Shop.ROWS));
    }

    @Test
    void anOlderBackupIsReadOnRequest() throws IOException {
        backUp(LAYOUT).writeTo(folder);
        var first = written.checkpoint();
        addItems(5);
        backUp(LAYOUT).writeTo(folder);
        assertThat(Shop.read(folder)).hasSize(Shop.ROWS + 5);
        assertThat(Shop.read(folder, options().untilScn(first.scn()))).hasSize(Shop.ROWS);
        assertThat(Shop.read(
                        folder, options().untilTime(written.checkpoint().time().minusSeconds(1))))
                .hasSize(Shop.ROWS);
        assertThatThrownBy(() -> Shop.read(folder, options().untilScn(1L))).isInstanceOf(Refusal.class);
    }

    @Test
    void aSetWithoutItsLastPieceNamesWhatIsMissing() throws IOException {
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.tablespace("SYSTEM")))
                .writeTo(folder);
        List<Path> pieces = Backup.of(LAYOUT.with(Axis.PIECES_PER_SET, 3))
                .datafiles(written.paths(shop.database.tablespace("DATA")))
                .writeTo(folder)
                .paths();
        Files.delete(pieces.get(2));
        assertRefused(INPUT, () -> Shop.read(folder)).contains("datafile 3", "not among the sources", "stops at block");
        try (OracleBackup backup = Reading.open(folder)) {
            assertThat(backup.contents().toString())
                    .contains("stops at block", pieces.get(1).toString());
        }
    }

    @Test
    void aTableTruncatedAfterSystemWasBackedUpIsRefused() throws IOException {
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.tablespace("SYSTEM")))
                .tag("NIGHTLY")
                .writeTo(folder);
        shop.items.truncate().row(Shop.item(1));
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.tablespace("DATA")))
                .tag("NIGHTLY")
                .writeTo(folder);
        assertRefused(INPUT, () -> Shop.read(folder)).contains("dictionary", "older");
    }

    @Test
    void otherFilesArePassedOverAndListed() throws IOException {
        backUp(LAYOUT)
                .withAutobackup()
                .archivedLogs(List.of(AnyFiles.archivedLog()))
                .writeTo(folder);
        StrayFiles.writeTo(folder, 1);
        assertThat(Shop.read(folder)).isEqualTo(Shop.items(Shop.ROWS));
        try (OracleBackup backup = Reading.open(folder)) {
            Contents contents = backup.contents();
            assertThat(contents.logs()).hasSize(1);
            assertThat(contents.passedOver()).hasSize(folder.toFile().list().length - 2);
        }
    }

    @Test
    void moreThan64PiecesUnderRandomNamesAreRead() throws IOException {
        List<Path> pieces =
                backUp(LAYOUT.with(Axis.PIECES_PER_SET, 70)).writeTo(folder).paths();
        Random random = new Random(1);
        for (Path piece : pieces) {
            Files.move(piece, folder.resolve(Long.toHexString(random.nextLong())));
        }
        assertThat(pieces).hasSize(70);
        assertThat(Shop.read(folder)).isEqualTo(Shop.items(Shop.ROWS));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aDamagedCopyGivesWayToTheGoodOne(int damaged) throws IOException {
        Path copy = backUp(LAYOUT).copies(2).writeTo(folder).paths().get(damaged);
        byte[] bytes = Files.readAllBytes(copy);
        for (int at = bytes.length / 3; at < bytes.length; at += 20_000) {
            bytes[at] ^= 1;
        }
        Files.write(copy, bytes);
        assertThat(Shop.read(folder)).isEqualTo(Shop.items(Shop.ROWS));
    }

    @Test
    void twoDatabasesAreBothShownAndNeedADbid() throws IOException {
        shop.database.dbid(111);
        backUp(LAYOUT).writeTo(folder.resolve("a"));
        Database other = new Database("TEST").dbid(222);
        other.table(Shop.ITEMS, Shop.COLUMNS).rows(3, Shop::item);
        Backup.of(LAYOUT)
                .datafiles(other.write(datafiles.resolve("other")).paths())
                .writeTo(folder.resolve("b"));
        try (OracleBackup backup = Reading.open(folder)) {
            assertThat(backup.contents().databases())
                    .extracting(Contents.Database::name)
                    .containsExactlyInAnyOrder("SHOP", "TEST");
        }
        assertRefused(USAGE, () -> Shop.read(folder)).contains("OpenOptions.dbid", "111", "222");
        assertThat(Shop.read(folder, options().dbid(222L))).isEqualTo(Shop.items(3));
    }

    @Test
    void onePdbsBackupIsEnoughAndADroppedPdbIsNotListed() throws IOException {
        var kept = shop.database.pdb("KEPT");
        var dropped = shop.database.pdb("DROPPED");
        kept.table("HR.STAFF", "ID NUMBER(4)").row(1);
        dropped.table("HR.OLD_STAFF", "ID NUMBER(4)").row(2);
        Backup.of(LAYOUT).datafiles(write().paths(dropped)).writeTo(folder.resolve("old"));
        assertThat(rows(folder, "HR.OLD_STAFF")).containsExactly(List.of("2"));

        shop.database.drop(dropped);
        Backup.of(LAYOUT)
                .datafiles(write().paths(shop.database.root()))
                .datafiles(written.paths(kept))
                .writeTo(folder.resolve("new"));
        try (OracleBackup backup = Reading.open(folder)) {
            assertThat(backup.tables()).extracting(TableInfo::name).containsExactlyInAnyOrder("ITEMS", "STAFF");
        }
    }

    @Test
    void aSmallTableBesideALargeOneCostsOnlyItsOwnBlocksOnceIndexed(@TempDir Path cache) throws IOException {
        shop.database.table("SALES.LARGE", "PAD VARCHAR2(4000)").rows(6000, i -> new Object[] {"x".repeat(3000)});
        Path piece = backUp(LAYOUT).writeTo(folder).paths().get(0);
        List<Long> bytesRead = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            WatchedSource source = new WatchedSource(piece);
            try (OracleBackup backup =
                    OracleBackup.of(List.of(source), options().cacheFolder(cache))) {
                assertThat(rows(backup.table(Shop.ITEMS).scan())).hasSize(Shop.ROWS);
            }
            bytesRead.add(source.bytesRead());
        }
        assertThat(bytesRead.get(1)).as("%s", bytesRead).isLessThan(Files.size(piece) / 5);
        assertThat(folder.toFile().list()).hasSize(1);
    }
}
