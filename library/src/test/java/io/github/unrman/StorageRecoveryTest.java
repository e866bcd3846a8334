package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Recovery of partitions, LOBs and index-organized tables against the model of a simulated database. */
class StorageRecoveryTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return Reading.seeds(2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void partitionsEqualTheModelAcrossATruncate(long seed) {
        requireEveryMoment(busy(seed, Activity.PARTITIONS, Activity.TRUNCATE_PARTITION), "PARTS");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lobsEqualTheModel(long seed) {
        requireEveryMoment(busy(seed, Activity.LOBS, Activity.LONG_LOBS), "DOCS");
    }

    static LongStream moreSeeds() {
        return Reading.seeds(4);
    }

    @ParameterizedTest
    @MethodSource("moreSeeds")
    void anIndexOrganizedTableEqualsTheModel(long seed) {
        requireEveryMoment(busy(seed, Activity.INDEX_ORGANIZED), "KEYED");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lobPagesThatAreInNoLogAreRefused(long seed) {
        Busy busy = busy(seed, Activity.LOBS, Activity.LONG_LOBS, Activity.NOLOGGING_LOBS);
        int refused = 0;
        for (long scn : moments(busy, busy.history().table("DOCS"))) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                busy.requireModel(backup, busy.history().table("DOCS"));
            } catch (Refusal e) {
                assertThat(e).hasMessageContaining("NOLOGGING");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void openChangesToLeavesAreTakenBackWithNoLogs(long seed) {
        History history = scenario(seed, Activity.INDEX_ORGANIZED, Activity.LOBS, Activity.LONG_LOBS)
                .run(folder);
        for (int i = 1; i <= 3; i++) {
            // No split is under way at a commit.
            List<Change> changes = history.table("KEYED").changes();
            Copy copy = history.quietCopy(changes.get(i * changes.size() / 4).commitScn())
                    .writeTo(folder.resolve("copy" + i));
            try (OracleBackup backup = Reading.open(copy.paths(), Reading.options())) {
                Busy.requireModel(history, backup, history.table("KEYED"));
                Busy.requireModel(history, backup, history.table("DOCS"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDatafileThatWasAddedAfterTheBackupComesFromTheLogs(long seed) {
        History history = scenario(
                        seed,
                        Activity.ADDED_FILE,
                        Activity.DIRECT_LOADS,
                        Activity.LONG_ROWS,
                        Activity.INDEX_ORGANIZED,
                        Activity.PARTITIONS,
                        Activity.LOBS,
                        Activity.LONG_LOBS)
                .without(Activity.ARRAY_INSERTS)
                .bigfile(false)
                .steps(600)
                .run(folder);
        Busy busy = Busy.of(history, history.busyCopy(history.scnAt(0.1), history.scnAt(0.2)), folder);
        // The backup may or may not hold the file whose numbers the new one takes.
        List<Path> spare = busy.copy().paths(file -> file.tablespace().equals("SPARE") && seed % 2 == 0);
        List<Path> sources =
                busy.sources().stream().filter(path -> !spare.contains(path)).toList();
        try (OracleBackup backup = Reading.open(sources, Reading.options().asOf(PointInTime.LATEST))) {
            history.tables().forEach(table -> busy.requireModel(backup, table));
        }
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            ChangesTest.requireModel(
                    backup.changes(history.table("PARTS").name(), new ChangeOptions().before(true), new ScanOptions()),
                    history.table("PARTS"),
                    history);
        }

        Copy late = history.quietCopy(history.scnAt(0.97)).writeTo(folder.resolve("late"));
        try (OracleBackup backup = Reading.open(
                new Busy(history, late, busy.logs()).sources(),
                Reading.options().asOf(PointInTime.LATEST))) {
            assertRefused(Refusal.Kind.INPUT, () -> history.tables().forEach(table -> busy.requireModel(backup, table)))
                    .contains("among the sources");
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void hostileChangesToLeavesEndInRowsOrARefusal(long seed) throws IOException {
        History history = scenario(seed, Activity.INDEX_ORGANIZED)
                .threads(1)
                .logsPerThread(1)
                .without(Activity.UNDO_REUSE, Activity.STATISTICS)
                .steps(150)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        Path log = busy.logs().get(0).path();
        byte[] sound = Files.readAllBytes(log);
        // The changes of layer 10 on data blocks, in either byte order.
        int[] changes = IntStream.range(0, sound.length / 4 - 64)
                .map(i -> 4 * i)
                .filter(at -> sound[at] == 10 && sound[at + 1] > 0 && sound[at + 2] + sound[at + 3] == 1)
                .toArray();
        SplittableRandom random = new SplittableRandom(seed);
        int refused = 0;
        for (int i = 0; i < 60; i++) {
            byte[] bytes = sound.clone();
            int at = changes[random.nextInt(changes.length)] + (i % 6 == 0 ? 1 : random.nextInt(24, 120));
            byte flip = (byte) (1 << random.nextInt(8));
            bytes[at] ^= flip;
            bytes[at - at % 512 + 14 + at % 2] ^= flip;
            Files.write(log, bytes);
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.LATEST))) {
                Reading.rows(backup.table(history.table("KEYED").name()).scan());
            } catch (Refusal e) {
                assertThat(e).hasMessageNotContaining("checksum");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static Scenario scenario(long seed, Activity... activities) {
        return new Scenario(seed)
                .blockSizes(2048, seed % 2 == 0 ? 8192 : 2048)
                .threads(1 + (int) (seed / 2 % 2))
                .without(Activity.DIRECT_LOADS, Activity.LONG_ROWS)
                .with(activities);
    }

    private Busy busy(long seed, Activity... activities) {
        return Busy.of(seed, scenario(seed, activities), folder);
    }

    private static void requireEveryMoment(Busy busy, String name) {
        TableModel table = busy.history().table(name);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            busy.requireModel(backup, table);
        }
        for (long scn : moments(busy, table)) {
            try (OracleBackup backup =
                    Reading.open(busy.sources(), Reading.options().asOf(PointInTime.of(scn)))) {
                assertThat(busy.requireModel(backup, table).scn()).isEqualTo(scn);
            }
        }
    }

    /** Both ends, any SCN, and those within a statement and just before a commit. */
    private static List<Long> moments(Busy busy, TableModel table) {
        long first = busy.copy().highestScn();
        SplittableRandom random = new SplittableRandom(first);
        List<Change> changes = table.changes().stream()
                .filter(change -> change.firstScn() > first)
                .toList();
        List<Long> moments = new ArrayList<>(List.of(first, busy.history().lastScn()));
        for (int i = 0; i < 2; i++) {
            Change change = changes.get(random.nextInt(changes.size()));
            moments.addAll(List.of(
                    random.nextLong(first, busy.history().lastScn()),
                    (change.firstScn() + change.scn()) / 2,
                    change.commitScn() - 1));
        }
        return moments;
    }
}
