package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Oddity;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same rows come out of every layout that a piece may have. */
class LayoutsTest {
    @TempDir
    static Path datafiles;

    static List<List<Path>> databases;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeDatabases() {
        Database other = new Database("SHOP")
                .byteOrder(ByteOrder.BIG_ENDIAN)
                .release(Release.V11_2)
                .seed(3);
        other.table("SALES.FILLER", "ID NUMBER")
                .in(other.tablespace("BIG").bigfile().blockSize(2048))
                .row(1);
        databases = List.of(
                new Shop().database.write(datafiles.resolve("little")).paths(),
                new Shop(other).database.write(datafiles.resolve("big")).paths());
    }

    static LongStream fiftySeeds() {
        return Reading.seeds(50);
    }

    @ParameterizedTest
    @MethodSource("fiftySeeds")
    void uncompressedLayoutsExportTheSameRows(long seed) throws IOException {
        Layout layout = Layout.uncompressed(seed);
        Backup.of(layout).datafiles(databases.get((int) seed % 2)).writeTo(folder.resolve("pieces"));
        Path file = folder.resolve("items.parquet");
        try (OracleBackup backup = Reading.open(folder.resolve("pieces"))) {
            backup.table(Shop.ITEMS).scan().export(file);
        }
        assertThat(Reading.sorted(DuckDb.rows(file))).as("%s", layout).isEqualTo(Shop.items(Shop.ROWS));
    }

    static LongStream familySeeds() {
        return Reading.seeds(8);
    }

    @ParameterizedTest
    @MethodSource("familySeeds")
    void everyLayoutOfTheFamilyGivesTheRightRows(long seed) throws IOException {
        Layout layout = Layout.any(1000 + seed);
        Backup.of(layout).datafiles(databases.get((int) seed % 2)).writeTo(folder.resolve("shop"));
        assertThat(Shop.read(folder.resolve("shop"))).as("%s", layout).isEqualTo(Shop.items(Shop.ROWS));
    }

    @ParameterizedTest
    @MethodSource("familySeeds")
    void oraclesOwnRowsComeOutOfEveryLayout(long seed) throws IOException {
        Layout layout = Layout.any(1000 + seed);
        Backup.of(layout)
                .datafiles(RealTable.datafile(), Corpus.path("real/datafiles/TS_BLOB.DBF"))
                .writeTo(folder.resolve("real"));
        RealTable table = RealTable.all().get((int) seed % 9);
        try (OracleBackup backup =
                Reading.open(folder.resolve("real"), Reading.options().asStored(table.undecided()))) {
            assertThat(RealTable.comparable(Reading.rows(table.scan(backup))))
                    .as("%s", layout)
                    .isEqualTo(RealTable.comparable(table.rows()));
        }
    }

    @ParameterizedTest
    @EnumSource(value = Oddity.class, names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aLayoutOutsideTheFamilyPointsToProbe(Oddity oddity) throws IOException {
        Backup.of(Layout.any(2).with(Axis.ODDITY, oddity))
                .datafiles(databases.get(0))
                .writeTo(folder);
        Reading.assertRefused(Refusal.Kind.INPUT, () -> Shop.read(folder)).contains("probe");
    }
}
