package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Undo and redo of compressed rows, of LOB pages that went through the cache, and of index leaves that are reused or prefix-compressed. */
class StoredFormsTest {
    @TempDir
    Path folder;

    private final List<String> refusals = new ArrayList<>();

    static LongStream seeds() {
        return Reading.seeds(3);
    }

    private static Scenario compressed(long seed) {
        return new Scenario(seed)
                .without(Activity.LONG_ROWS)
                .with(Activity.COMPRESSED_ROWS)
                .steps(200);
    }

    /** Recovers a table to the end of its backup, to the end of its logs, and to an SCN between. */
    private Busy recover(long seed, Scenario scenario, String table) {
        Reading.empty(folder);
        Busy busy = Busy.of(seed, scenario, folder.resolve("seed" + seed));
        long first = busy.copy().highestScn();
        long last = busy.history().lastScn();
        for (long scn : List.of(first, (first + last) / 2, last)) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                busy.requireModel(backup, busy.history().table(table));
            } catch (Refusal refusal) {
                refusals.add("seed " + seed + ": " + refusal.getMessage());
            }
        }
        return busy;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void openChangesToCompressedRowsAreTakenBack(long seed) {
        History history = compressed(seed).run(folder);
        for (double at : List.of(0.3, 0.6, 1.0)) {
            List<Path> copy = history.quietCopy(history.scnAt(at))
                    .writeTo(folder.resolve("copy" + at))
                    .paths();
            try (OracleBackup backup = Reading.open(copy, Reading.options())) {
                Busy.requireModel(history, backup, history.table("PACKED"));
            }
        }
    }

    @Test
    void compressedRowsAreRecovered() {
        seeds().forEach(seed -> recover(seed, compressed(seed), "PACKED"));
        assertThat(refusals).isEmpty();
    }

    private int changesOfCompressedRows(long seed) {
        Reading.empty(folder);
        Path home = folder.resolve("seed" + seed);
        History history = compressed(seed).run(home);
        // An early backup leaves nearly all of the history to compare.
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), home);
        TableModel table = busy.history().table("PACKED");
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            Scan changes = backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions());
            return ChangesTest.requireModel(changes, table, busy.history()).size();
        }
    }

    @Test
    void changesToCompressedRowsEqualTheModel() {
        assertThat(seeds().map(this::changesOfCompressedRows).average().orElseThrow())
                .isGreaterThan(10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void secureFilePagesThatWentThroughTheCacheAreRecovered(long seed) {
        Scenario scenario = new Scenario(seed)
                .blockSizes(2048 << seed % 3, 8192)
                .with(Activity.LOBS, Activity.LONG_LOBS, Activity.CACHED_LOBS);
        recover(seed, scenario.steps(150), "DOCS");
        assertThat(refusals).isEmpty();
    }

    @Test
    void anIndexWhoseEmptiedLeavesAreReusedIsRecovered() {
        List<String> reports = new ArrayList<>();
        // In the first, a first leaf stays unlinked. In the second, unlinking purges entries.
        LongStream.concat(LongStream.of(11, 26), Reading.seeds(1)).distinct().forEach(seed -> {
            Scenario scenario = new Scenario(seed)
                    .blockSizes(2048, 8192)
                    .only(Activity.INDEX_ORGANIZED, Activity.EMPTIED_LEAVES, Activity.ROLLBACKS);
            Busy busy = recover(seed, scenario.steps(1500), "KEYED");
            try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
                reports.add(backup.probe().toString());
            }
        });
        assertThat(refusals).isEmpty();
        assertThat(String.join("", reports)).as("the logs unlink leaves").contains("redo 10.10", "redo 10.13");
    }

    @Test
    void unlinkingALeafIsNoChangeToItsTable() {
        History history = new Scenario(1)
                .blockSizes(2048, 8192)
                .only(Activity.INDEX_ORGANIZED, Activity.EMPTIED_LEAVES)
                .steps(300)
                .run(folder);
        TableModel table = history.table("KEYED");
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            Scan changes = backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions());
            assertThat(ChangesTest.requireModel(changes, table, history)).hasSameSizeAs(table.changes());
            assertThat(backup.probe().toString()).contains("redo 10.13");
        }
    }

    private static Scenario prefixed(long seed) {
        return new Scenario(seed)
                .blockSizes(2048, 8192)
                .with(Activity.INDEX_ORGANIZED)
                .prefixedKeys()
                .steps(250);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void openChangesToPrefixCompressedLeavesAreTakenBackAndListed(long seed) {
        History history = prefixed(seed).run(folder);
        TableModel table = history.table("KEYED");
        int withOpenChanges = 0;
        for (int i = 1; i <= 5; i++) {
            // No split is under way at a commit.
            long scn = table.changes().get(i * table.changes().size() / 6).commitScn();
            List<Path> copy =
                    history.quietCopy(scn).writeTo(folder.resolve("copy" + i)).paths();
            try (OracleBackup backup = Reading.open(copy, Reading.options())) {
                Busy.requireModel(history, backup, table);
                assertThat(backup.probe().toString()).contains("prefix-compressed");
            }
            withOpenChanges +=
                    table.changes().stream().anyMatch(change -> change.scn() < scn && change.commitScn() > scn) ? 1 : 0;
        }
        assertThat(withOpenChanges).isPositive();
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            Scan changes = backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions());
            assertThat(ChangesTest.requireModel(changes, table, history)).hasSameSizeAs(table.changes());
        }
    }

    @Test
    void prefixCompressedLeavesAreRecovered() {
        // In these a leaf fits two layouts, and its neighbours tell which.
        LongStream.concat(LongStream.of(7, 11, 21), Reading.seeds(1))
                .distinct()
                .forEach(seed -> recover(seed, prefixed(seed), "KEYED"));
        assertThat(refusals).isEmpty();
    }

    @Test
    void aBlockThatIsCompressedAnewIsRefusedByName() throws IOException {
        History history = compressed(0)
                .byteOrder(ByteOrder.LITTLE_ENDIAN)
                .withoutLogChecksums()
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        for (ArchivedLog log : busy.logs()) {
            // Each overwrite of a row, 11.6 on a block of class 1, becomes an 11.22.
            String bytes = Files.readString(log.path(), StandardCharsets.ISO_8859_1);
            Files.writeString(log.path(), bytes.replace("\13\6\1\0", "\13\26\1\0"), StandardCharsets.ISO_8859_1);
        }
        try (OracleBackup backup =
                Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
            assertThatThrownBy(() -> busy.requireModel(backup, history.table("PACKED")))
                    .hasMessageContainingAll("11.22", "OLTP compression packs the block anew");
            assertThat(backup.probe().toString()).contains("redo 11.22");
        }
    }
}
