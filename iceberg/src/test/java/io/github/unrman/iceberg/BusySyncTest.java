package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.BatchOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.SyncResult;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.fixture.Generate;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nights whose rows have changed in blocks that their level 1 does not hold. */
class BusySyncTest {
    @TempDir
    Path folder;

    private History history;
    private Layout layout = Generate.plainest();

    @Test
    void aDirectLoadBelowTheMarkArrivesWithItsCommit() throws IOException {
        history = new Scenario(0)
                .tenancy(Tenancy.NON_CDB)
                .release(Release.V23AI)
                .only(Activity.DIRECT_LOADS, Activity.LOADS_BELOW_MARK)
                .steps(60)
                .run(folder.resolve("history"));
        long commit = history.orders().changes().get(0).commitScn();
        WrittenBackup level0 = backUp(copy(commit - 1).paths(), null);
        long before = synced().scan().rows();
        backUp(copy(commit).paths(), level0);

        assertThat(synced().scan().rows()).isGreaterThan(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost piece", "unproved undo", "unproved dictionary"})
    void theLogsThatStandInForAFlawedLevel1GoPastItsSoundFiles(String flaw) throws IOException {
        boolean losesPiece = flaw.equals("lost piece");
        Scenario scenario = new Scenario(2).tenancy(Tenancy.NON_CDB);
        // Updates alone leave the dictionary and the claims as they are.
        history = (flaw.endsWith("dictionary") ? scenario : scenario.only(Activity.UPDATES))
                .run(folder.resolve("history"));
        layout = Layout.uncompressed(1)
                .with(Axis.FILES_PER_SET, 1)
                .with(Axis.PIECES_PER_SET, 3)
                .with(Axis.BLOCK_ZERO, false)
                .with(Axis.TRAILING_BLOCKS, 0);
        layout = losesPiece ? layout : layout.with(Axis.HEADER_PLACE, HeaderPlace.FIRST);
        long start = history.firstScn();
        long end = history.scnAt(0.3);
        WrittenBackup level0 = backUp(copy(start).paths(), null);
        synced();
        List<Path> files =
                new ArrayList<>(copy(start + 1).paths(file -> file.tablespace().equals("USERS")));
        files.addAll(copy(end).paths(file -> !file.tablespace().equals("USERS")));
        WrittenBackup level1 = backUp(files, level0);
        if (losesPiece) {
            Files.delete(level1.pieces().stream()
                    .filter(piece -> piece.datafiles().contains(2) && piece.number() == 2)
                    .findAny()
                    .orElseThrow()
                    .path());
        }
        history.writeLogs(folder.resolve("pieces/logs"));

        SyncResult.Synced recovered = synced();

        assertThat(recovered.scan().scn()).isEqualTo(end);
        assertThat(recovered.change()).isNotEqualTo(SyncResult.Change.UNCHANGED);
    }

    private Copy copy(long scn) {
        return history.quietCopy(scn).writeTo(folder.resolve("copy" + scn));
    }

    private WrittenBackup backUp(List<Path> files, WrittenBackup parent) throws IOException {
        Backup backup = Backup.of(layout)
                .time(history.timeOf(history.lastScn()).plusDays(parent == null ? 0 : 1))
                .datafiles(files);
        return (parent == null ? backup.level0() : backup.level1Since(parent)).writeTo(folder.resolve("pieces"));
    }

    private SyncResult.Synced synced() {
        try (OracleBackup backup = Lakes.open(folder.resolve("pieces"))) {
            SyncResult result =
                    backup.sync(new BatchOptions().tables(List.of("APP.ORDERS")), Lakes.in(folder.resolve("lake")));
            assertThat(result.refused()).isEmpty();
            assertThat(Lakes.rows(Lakes.table(folder.resolve("lake/APP/ORDERS"))))
                    .isEqualTo(Lakes.rows(backup.table("APP.ORDERS").scan()));
            return result.tables().get(0);
        }
    }
}
