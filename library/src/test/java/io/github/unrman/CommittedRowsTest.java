package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded histories of transactions, backed up with no logs: the model's committed rows at the reported SCN, or exit 4. */
class CommittedRowsTest {
    /** How often each kind of backup gave rows, and how often exit 4. */
    private static final Map<String, LongAdder> OUTCOMES = new TreeMap<>();

    /** Below the figures in docs/reference/consistency.md by what a few seeds can vary. */
    private static final Map<String, Integer> LEAST_PERCENT =
            Map.of("busy, undo last", 75, "busy, one checkpoint", 35, "busy, undo first", 20, "growing", 45);

    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(8);
    }

    @AfterAll
    static void enoughExportsGaveRows() {
        System.out.println("Exports of seeded histories: " + OUTCOMES);
        LEAST_PERCENT.forEach((kind, percent) -> {
            long rows = OUTCOMES.getOrDefault(kind + ": rows", new LongAdder()).sum();
            long refused =
                    OUTCOMES.getOrDefault(kind + ": exit 4", new LongAdder()).sum();
            assertThat(100 * rows).as(kind).isGreaterThanOrEqualTo(percent * (rows + refused));
        });
    }

    private History history(long seed) {
        return new Scenario(seed).run(folder.resolve("history"));
    }

    /** Null if the table came out, and was right. */
    private static Refusal export(String kind, List<Path> sources, TableModel table) {
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            List<List<String>> rows = new ArrayList<>();
            Scan scan = backup.table(table.name()).scan(new ScanOptions().rowId(true));
            long scn = scan.forEach(rows::clear, Reading.into(rows)).scn();
            List<TableModel.Row> model = table.rowsAt(scn);
            List<List<String>> expected = Reading.expected(model.size(), i -> {
                TableModel.Row row = model.get((int) i);
                return Stream.concat(row.values().stream(), Stream.of(row.rowId()))
                        .toArray();
            });
            Set<List<String>> differing = new HashSet<>(rows);
            expected.stream().filter(row -> !differing.remove(row)).toList().forEach(differing::add);
            assertThat(differing.stream().limit(2))
                    .as("%s, %s at SCN %d", kind, table, scn)
                    .isEmpty();
            assertThat(rows.size()).isEqualTo(expected.size());
            count(kind + ": rows");
            return null;
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).as(refusal.getMessage()).isEqualTo(Refusal.Kind.UNSETTLED);
            count(kind + ": exit 4");
            return refusal;
        }
    }

    private static void count(String outcome) {
        OUTCOMES.computeIfAbsent(outcome, key -> new LongAdder()).increment();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBackupWithItsUndoAndNoChangeDuringTheCopyAlwaysGivesRows(long seed) {
        History history = history(seed);
        for (int i = 1; i <= 3; i++) {
            var copy = history.quietCopy(history.scnAt(i / 3.0));
            List<Path> paths = (i == 2 ? copy.withoutCommittedUndo() : copy)
                    .writeTo(folder.resolve("copy" + i))
                    .paths();
            history.tables()
                    .forEach(table -> assertThat(export("quiet", paths, table)).isNull());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBusyBackupGivesTheRowsOfItsMomentOrNone(long seed) {
        History history = history(seed);
        double start = 0.1 + 0.1 * (seed % 7);
        long from = history.scnAt(start);
        long to = history.scnAt(start + (seed % 2 == 0 ? 0.03 : 0.25));
        Map<String, Copy> copies = Map.of(
                "busy, undo last", history.busyCopy(from, to).undoLast().writeTo(folder.resolve("last")),
                "busy, undo first", history.busyCopy(from, to).undoFirst().writeTo(folder.resolve("first")),
                "busy, one checkpoint",
                        history.busyCopy(from, to).oneCheckpoint().seed(seed).writeTo(folder.resolve("one")));
        copies.forEach((kind, copy) -> history.tables().forEach(table -> export(kind, copy.paths(), table)));
    }

    /**
     * At 4 a failed load's block is copied before it is formatted, and at 36 one with committed rows, as a shrink
     * leaves.
     */
    static LongStream growthSeeds() {
        return LongStream.concat(LongStream.of(4, 36), Reading.seeds(1)).distinct();
    }

    @ParameterizedTest
    @MethodSource("growthSeeds")
    void staleBlocksGiveNoRowsWhenTheTableGrowsOverThemDuringTheCopy(long seed) {
        History history = new Scenario(seed)
                .only(Activity.INSERTS, Activity.ROLLBACKS, Activity.DIRECT_LOADS)
                .run(folder.resolve("history"));
        for (int i = 0; i < 12; i++) {
            double start = 0.2 + 0.06 * i;
            Copy copy = history.busyCopy(history.scnAt(start), history.scnAt(start + 0.1))
                    .oneCheckpoint()
                    .undoLast()
                    .writeTo(folder.resolve("copy" + i));
            export("growing", copy.paths(), history.orders());
        }
    }

    @Test
    void withoutItsUndoFileAnOpenTransactionIsExit4AndTheFileIsNamed() {
        History history = history(1);
        Copy copy = history.quietCopy(history.scnAt(0.5)).writeTo(folder.resolve("copy"));
        assertThat(history.tables().stream()
                        .map(table -> export("no undo", copy.paths(file -> !file.undo()), table))
                        .filter(Objects::nonNull))
                .isNotEmpty()
                .anySatisfy(refusal -> assertThat(refusal).hasMessageContaining("is not among the sources"));
    }
}
