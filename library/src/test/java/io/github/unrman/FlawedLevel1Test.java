package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archived logs do the work of a level 1 that cannot be trusted. */
class FlawedLevel1Test {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lost", "cut between blocks", "cut in a block"})
    void theLevel0AndTheLogsGiveItsRows(String flaw) throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).run(folder.resolve("history"));
        Layout layout = Layout.uncompressed(1)
                .with(Axis.PIECES_PER_SET, 3)
                .with(Axis.FILES_PER_SET, 64)
                .with(Axis.BLOCK_ZERO, false)
                .with(Axis.TRAILING_BLOCKS, 0);
        long night = history.scnAt(0.7);
        Path backups = folder.resolve("backups");
        WrittenBackup level0 =
                backup(history, history.scnAt(0.2), layout).level0().writeTo(backups);
        Path middle = backup(history, night, layout)
                .level1Since(level0)
                .writeTo(backups)
                .paths()
                .get(1);
        byte[] bytes = Files.readAllBytes(middle);
        if (flaw.equals("lost")) {
            Files.delete(middle);
        } else {
            Files.write(middle, Arrays.copyOf(bytes, bytes.length - (flaw.contains("between") ? 8192 : 9000)));
        }
        assertRefused(Refusal.Kind.INPUT, () -> scn(history, Reading.options()));

        history.writeLogs(backups.resolve("logs"));
        assertThat(scn(history, Reading.options())).isEqualTo(night);
        assertChangesFollow(night, history);
        assertThat(scn(history, Reading.options().asOf(PointInTime.of(night + 5))))
                .isEqualTo(night + 5);
        assertThat(scn(history, Reading.options().asOf(PointInTime.of(history.timeOf(history.scnAt(0.9))))))
                .isGreaterThan(night);
        assertThat(scn(history, Reading.options().asOf(PointInTime.LATEST))).isGreaterThanOrEqualTo(history.lastScn());
    }

    @Test
    void alsoWhereItIsTheDictionaryThatCannotBeShownToBeWhole() throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).run(folder.resolve("history"));
        Layout layout = Layout.uncompressed(1).with(Axis.HEADER_PLACE, HeaderPlace.FIRST);
        long night = history.scnAt(0.7);
        Path backups = folder.resolve("backups");
        WrittenBackup level0 =
                backup(history, history.scnAt(0.2), layout).level0().writeTo(backups);
        List<Path> level1 = backup(history, night, layout)
                .level1Since(level0)
                .writeTo(backups)
                .paths();
        assertRefused(Refusal.Kind.INPUT, () -> scn(history, Reading.options()));

        history.writeLogs(backups.resolve("logs"));
        assertThat(scn(history, Reading.options())).isEqualTo(night);
        assertThat(scn(history, Reading.options().asOf(PointInTime.of(history.timeOf(history.scnAt(0.9))))))
                .isGreaterThan(night);
        assertThat(scn(history, Reading.options().asOf(PointInTime.LATEST))).isGreaterThanOrEqualTo(history.lastScn());

        assertChangesFollow(night, history);
        // An empty piece may be of any night, so the end of the backup is not known.
        Files.write(level1.get(0).resolveSibling("aa5i1cvn_1_1"), new byte[0]);
        assertRefused(Refusal.Kind.INPUT, () -> scn(history, Reading.options()));
    }

    private void assertChangesFollow(long night, History history) {
        try (OracleBackup backup = Reading.open(folder.resolve("backups"), Reading.options())) {
            Scan changes = backup.changes(history.orders().name(), new ChangeOptions().before(true), new ScanOptions());
            assertThat(ChangesTest.requireModel(changes, history.orders(), history))
                    .isNotEmpty()
                    .hasSize((int) history.orders().changes().stream()
                            .filter(change -> change.commitScn() > night)
                            .count());
        }
    }

    private Backup backup(History history, long scn, Layout layout) throws IOException {
        Copy copy = history.quietCopy(scn).writeTo(folder.resolve("copy" + scn));
        return Backup.of(layout).time(history.timeOf(scn)).tag("TO" + scn).datafiles(copy.paths());
    }

    private long scn(History history, OpenOptions options) {
        try (OracleBackup backup = Reading.open(folder.resolve("backups"), options)) {
            return Busy.requireModel(history, backup, history.orders()).scn();
        }
    }
}
