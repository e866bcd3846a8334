package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands and options for a backup that is not whole, and for tables that are gone. */
class DamageTest {
    @TempDir
    Path folder;

    @TempDir
    Path outputs;

    private final Database database = new Database("ORCL");
    private final Table big =
            database.table("APP.BIG", "ID NUMBER(6), PAD CHAR(500)").rows(100, i -> new Object[] {i, "x"});

    @Test
    void aDamagedBlockCostsOnlyItsOwnRows() throws IOException {
        database.table("APP.SMALL", "ID NUMBER(6)").row(1);
        WrittenSegment segment = database.write(folder).segment(big);
        assertThat(unrman("verify", folder).exits(0).out()).endsWith(", 0 damaged." + System.lineSeparator());
        WrittenBlock block = segment.blockOf(50);
        block.damage(bytes -> bytes.put(4000, (byte) ~bytes.get(4000)));
        long lost = LongStream.range(0, 100)
                .filter(row -> segment.blockOf(row).equals(block))
                .count();
        String place = "datafile " + block.file().number() + " block " + block.number();

        assertThat(unrman("verify", folder).exits(3).out())
                .contains(place, "Touched: APP.BIG")
                .doesNotContain("SMALL");
        assertThat(unrman("verify", folder, "--json").json("tables")).isEqualTo(List.of("APP.BIG"));
        unrman("export", folder, "-t", "BIG", "-o", outputs.resolve("big")).exits(3, place, "--salvage");
        unrman("restore", folder, "--datafile", block.file().number(), "-o", outputs.resolve("dbf"))
                .exits(3, place);
        assertThat(outputs).isEmptyDirectory();

        unrman("export", folder, "-t", "BIG", "--salvage", "-o", outputs.resolve("big"))
                .exits(5, place, (100 - lost) + " rows");
        unrman("export", folder, "-t", "SMALL", "--salvage", "-o", outputs.resolve("small"))
                .exits(0, "1 row");
        unrman("restore", folder, "--datafile", block.file().number(), "--salvage", "-o", outputs.resolve("dbf"))
                .exits(5, place);
    }

    @Test
    void aZeroedSectorOfABitmapHidesNoBlocks() throws IOException {
        database.tablespace("USERS").blockSize(2048).uniformExtents(512);
        Table gappy = database.table("APP.GAPPY", "ID NUMBER(6), PAD CHAR(1000)")
                .rows(200, i -> new Object[] {i, "x"})
                .litter(Litter.GAPS);
        WrittenSegment segment = database.write(folder).segment(gappy);
        Path output = outputs.resolve("gappy");
        unrman("export", folder, "-t", "GAPPY", "-o", output).exits(0, "200 rows");

        // The first bitmap's states for blocks 232 to 255 lie in its second sector.
        WrittenBlock header = segment.header();
        new WrittenBlock(header.file(), header.number() - 3).edit(bytes -> bytes.put(512, new byte[512]));
        unrman("export", folder, "-t", "GAPPY", "-o", output, "--overwrite").exits(3, "bitmap");
        unrman("verify", folder).exits(3);
        unrman("export", folder, "-t", "GAPPY", "-o", output, "--overwrite", "--salvage")
                .exits(5);
    }

    @Test
    void aRestoredDatafileEqualsTheOneThatOracleWrote() throws IOException {
        Path original = AnyFiles.ofRows();
        int number = Backup.of(Layout.any(4))
                .datafiles(original)
                .writeTo(folder)
                .pieces()
                .get(0)
                .datafiles()
                .get(0);
        unrman("restore", folder, "--datafile", number, "-o", outputs.resolve("dbf"))
                .exits(0, "Wrote");
        byte[] expected = Files.readAllBytes(original);
        byte[] restored = Files.readAllBytes(outputs.resolve("dbf"));
        assertThat(restored).hasSameSizeAs(expected);
        assertThat(IntStream.range(0, expected.length / 8192)
                        .map(block -> block * 8192)
                        .filter(at -> expected[at] != 0))
                .as("formatted blocks")
                .hasSizeGreaterThan(100)
                .allMatch(at -> Arrays.equals(expected, at, at + 8192, restored, at, at + 8192));
        unrman("restore", folder, "--datafile", 999, "-o", outputs.resolve("none"))
                .exits(3, "no datafile 999");
    }

    @Test
    void anOlderBackupLendsItsDictionary() {
        WrittenDatabase older = database.write(folder.resolve("older"));
        big.row(100, "y");
        Path users = database.writeAfter(older, folder.resolve("newer"))
                .paths(database.tablespace("USERS"))
                .get(0);
        unrman("export", users, "--dictionary", older.folder(), "-t", "BIG", "-o", outputs.resolve("big"))
                .exits(0, "101 rows of APP.BIG, as stored", "older backup");
        unrman(
                        "export",
                        users,
                        "--dictionary",
                        older.folder(),
                        "-t",
                        "BIG",
                        "--overwrite",
                        "-o",
                        older.paths().get(0))
                .exits(2, "one of the sources");
        Path other =
                new Database("OTHER").dbid(7).write(folder.resolve("other")).folder();
        assertThat(unrman("tables", users, "--dictionary", other).err()).contains("the older dictionary", "DBID");
    }

    @Test
    void aTableInTheRecycleBinHasItsOriginalName() {
        big.with(Trait.IN_RECYCLE_BIN);
        database.write(folder);
        assertThat(unrman("tables", folder).exits(0).out())
                .containsPattern("APP.BIG +heap, BIG in the recycle bin since 20");
        unrman("export", folder, "-t", "app.big", "-o", outputs.resolve("big"))
                .exits(0, "100 rows of APP.BIG", "recycle bin");
    }

    @Test
    void aLiveTableWinsOverADroppedOneOfItsName() throws IOException {
        big.with(Trait.IN_RECYCLE_BIN);
        database.table("APP.BIG", "ID NUMBER(6)").row(1);
        database.write(folder);
        unrman("head", folder, "-t", "APP.BIG").exits(0, "1 row of");
        Object dropped = unrman("tables", folder, "--json").json(1, "fullName");
        assertThat(dropped.toString()).contains("BIN$");
        unrman("head", folder, "-t", dropped).exits(0, "10 rows of", "recycle bin");
    }
}
