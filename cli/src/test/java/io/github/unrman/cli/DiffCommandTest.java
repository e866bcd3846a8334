package io.github.unrman.cli;

import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A level 0 and the next night's level 1. */
class DiffCommandTest {
    @TempDir
    static Path backups;

    @TempDir
    Path folder;

    @BeforeAll
    static void write(@TempDir Path datafiles) throws IOException {
        Database database = new Database("ORCL").checkpoint(5_000_000, LocalDateTime.of(2026, 3, 1, 23, 0));
        Table table = database.table("APP.T", "ID NUMBER(9), NAME VARCHAR2(99)")
                .rows(3000, i -> new Object[] {i, "name " + i});
        WrittenDatabase first = database.write(datafiles.resolve("first"));
        WrittenBackup parent = Backup.of(Layout.uncompressed(1))
                .datafiles(first.paths())
                .tag("SUNDAY")
                .level0()
                .writeTo(backups);
        table.update(7, 7, "renamed").row(3000, "new");
        WrittenDatabase second = database.writeAfter(first, datafiles.resolve("second"));
        Backup.of(Layout.uncompressed(1))
                .datafiles(second.paths())
                .tag("MONDAY")
                .level1Since(parent)
                .writeTo(backups);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sunday", "tag:SUNDAY", "2026-03-01", "scn:5000000"})
    void aMomentIsATagATimeOrAnScn(String from) throws IOException {
        Path file = folder.resolve("night.csv");
        unrman("diff", backups, "-t", "t", "--from", from, "--before", "-o", file)
                .exits(0, "2 changes", "from SCN 5000000");
        assertThat(Files.readAllLines(file))
                .containsExactlyInAnyOrder(
                        "_OP,ID,NAME,_BEFORE_ID,_BEFORE_NAME", "UPDATE,7,renamed,7,name 7", "INSERT,3000,new,,");
    }

    @Test
    void aBackupThatIsComparedWithItselfIsNoAllClear() {
        unrman("diff", backups, "-t", "t", "--from", "monday", "-o", "-").exits(0, "the same SCN");
    }

    @Test
    void momentsThatCannotBeHadAreRefused() {
        Path file = folder.resolve("night.csv");
        unrman("diff", backups, "-t", "t", "--from", "monday", "--to", "sunday", "-o", file)
                .exits(2, "after the later one", "Use --to");
        unrman("diff", backups, "-t", "t", "--from", "2026-02-01", "-o", file).exits(3, "the earlier moment");
        unrman("diff", backups, "-t", "t", "--from", "friday", "-o", file).exits(3, "the earlier moment");
        unrman("diff", backups, "-t", "tt", "--from", "sunday", "-o", file).exits(2, "APP.T");
        assertThat(folder).isEmptyDirectory();
    }
}
