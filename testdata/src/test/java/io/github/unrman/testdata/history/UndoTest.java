package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UndoTest {
    /** For each copy, how many undo records were applied to it. */
    private static final List<Integer> COPIES = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("unrman.seeds", 8));
    }

    static Scenario scenario(long seed) {
        Scenario scenario = new Scenario(seed).threads(1 + (int) (seed % 2));
        return seed % 3 == 0
                ? scenario.with(Activity.TRUNCATE, Activity.DROP, seed % 2 == 0 ? Activity.PURGE : Activity.NOLOGGING)
                : scenario;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rollingBackAQuietCopyGivesTheModel(long seed) {
        History history = scenario(seed).run(folder);
        for (double fraction : new double[] {0.3, 0.7, 1}) {
            long scn = history.scnAt(fraction);
            Copy copy = history.quietCopy(scn).withoutCommittedUndo().writeTo(folder.resolve("at" + scn));
            StoredDatabase stored = new StoredDatabase(history, copy);
            for (LiveTable table : history.server.tables) {
                if (scn < table.model.dropScn()) {
                    assertThat(stored.rows(table))
                            .as("%s of %s", table.model, history)
                            .isEqualTo(StoredDatabase.expected(table.model, scn));
                }
            }
            COPIES.add(stored.undoneRecords());
        }
    }

    @AfterAll
    static void mostCopiesHadOpenChanges() {
        assertThat(COPIES).filteredOn(undone -> undone > 0).hasSizeGreaterThan(COPIES.size() / 2);
    }
}
