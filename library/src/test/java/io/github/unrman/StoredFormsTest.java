package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Undo and redo of compressed rows, of LOB pages that went through the cache, and of index leaves that are reused. */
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
        Busy busy = Busy.of(seed, scenario, folder.resolve("seed" + seed));
        long first = busy.copy().highestScn();
        long last = busy.history().lastScn();
        for (long scn : List.of(first, (first + last) / 2, last)) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                busy.requireModel(backup, busy.history().table(table));
            } catch (Refusal refusal) {
                refusals.add(refusal.getMessage());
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
        seeds().forEach(seed -> {
            Scenario scenario = new Scenario(seed)
                    .blockSizes(2048, 8192)
                    .only(Activity.INDEX_ORGANIZED, Activity.EMPTIED_LEAVES, Activity.ROLLBACKS);
            Busy busy = recover(seed, scenario.steps(1500), "KEYED");
            try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
                reports.add(backup.probe().toString());
            }
        });
        System.out.println("Reused leaves: " + refusals.size() + " of " + 3 * reports.size() + " refused");
        assertThat(refusals).hasSizeLessThanOrEqualTo(3 * reports.size() / 8);
        assertThat(String.join("", reports)).as("the logs unlink leaves").contains("redo 10.10", "redo 10.13");
    }
}
