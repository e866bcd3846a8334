package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the transactions of an ordinary database leave in its backup. */
class EverydayTransactionsTest {
    @TempDir
    Path folder;

    private final List<String> refusals = new ArrayList<>();
    private int exports;

    static LongStream seeds() {
        return Reading.seeds(4);
    }

    /** Compares the rows with the model, or notes why there are none. */
    private void export(History history, List<Path> sources, List<TableModel> tables) {
        try (OracleBackup backup = Reading.open(sources, Reading.options())) {
            for (TableModel table : tables) {
                exports++;
                try {
                    Busy.requireModel(history, backup, table);
                } catch (Refusal refusal) {
                    assertThat(refusal.kind()).as(refusal.getMessage()).isEqualTo(Refusal.Kind.UNSETTLED);
                    refusals.add(refusal.getMessage());
                }
            }
        }
    }

    private Copy quietCopy(History history, long scn) {
        return history.quietCopy(scn).writeTo(folder.resolve("copy" + exports));
    }

    /** Backs up from just after STILL's only change, and from long after it, with undo last. */
    private void exportStill(Scenario scenario, Path home) {
        Reading.empty(folder);
        History history = scenario.without(Activity.UNDO_REUSE)
                .with(Activity.SLOT_REUSE)
                .steps(160)
                .run(home);
        long changed = history.still().changes().get(0).commitScn();
        for (long from : List.of(changed + 1, history.scnAt(0.3))) {
            Copy copy = history.busyCopy(from, history.lastScn()).undoLast().writeTo(home.resolve("copy" + from));
            export(history, copy.paths(), List.of(history.still()));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anUnchangedTableComesOutThoughEverySlotWasReusedBeforeUndoWasCopied(long seed) {
        exportStill(new Scenario(seed).without(Activity.STATISTICS, Activity.OPEN_DDL, Activity.ADDED_COLUMNS), folder);
        assertThat(refusals).isEmpty();
    }

    @Test
    void itMostlyDoesWhileItsDictionaryBlocksChangeToo() {
        Reading.seeds(4).forEach(seed -> exportStill(new Scenario(seed), folder.resolve("history" + seed)));
        System.out.println("Reused slots and a busy dictionary: " + refusals.size() + " of " + exports + " refused");
        assertThat(refusals)
                .hasSizeLessThan(exports / 3)
                .allSatisfy(message ->
                        assertThat(message).containsAnyOf("dictionary block", "its columns", "its definition"));
    }

    @Test
    void theLocksOfAnOfflineTablespaceCountOnlyAsUndoProvesThem() {
        Reading.seeds(6).forEach(seed -> {
            Reading.empty(folder);
            History history = new Scenario(seed)
                    .only(Activity.INSERTS, Activity.UPDATES, Activity.DELETES, Activity.ROLLBACKS)
                    .with(Activity.DELAYED_CLEANOUT, Activity.OFFLINE)
                    .steps(100)
                    .run(folder.resolve("history" + seed));
            for (long scn : List.of(history.offlineScn() + 20, history.lastScn())) {
                export(
                        history,
                        quietCopy(history, Math.min(scn, history.lastScn())).paths(),
                        history.tables());
            }
        });
        System.out.println("Offline tablespaces: " + refusals.size() + " of " + exports + " refused");
        assertThat(refusals)
                .isNotEmpty()
                .hasSizeLessThan(exports * 3 / 4)
                .allSatisfy(message -> assertThat(message).contains("ended while tablespace USERS was offline"));
    }

    @Test
    void aLoadThatFailsBelowTheMarkGivesNoRowsAtAnyMoment() {
        int failed = 0;
        for (long seed : Reading.seeds(4).toArray()) {
            Reading.empty(folder);
            History history = new Scenario(seed)
                    .release(Release.V23AI)
                    .only(Activity.DIRECT_LOADS, Activity.LOADS_BELOW_MARK, Activity.ROLLBACKS)
                    .steps(30)
                    .run(folder.resolve("history" + seed));
            // Of its two loads.
            failed += (int) (2
                    - history.orders().changes().stream()
                            .map(Change::commitScn)
                            .distinct()
                            .count());
            for (int tenth = 1; tenth <= 10; tenth++) {
                long scn = history.scnAt(tenth / 10.0);
                export(history, quietCopy(history, scn).paths(), List.of(history.orders()));
                Copy busy =
                        history.busyCopy(scn, history.lastScn()).undoLast().writeTo(folder.resolve("busy" + exports));
                export(history, busy.paths(), List.of(history.orders()));
            }
        }
        assertThat(failed).isPositive();
        assertThat(refusals).hasSizeLessThan(exports / 4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anOpenDirectLoadBelowTheMarkGivesNoRows(long seed) {
        History history = new Scenario(seed)
                .release(seed % 2 == 0 ? Release.V23AI : Release.V11_2)
                .only(Activity.DIRECT_LOADS, Activity.LOADS_BELOW_MARK)
                .steps(60)
                .run(folder);
        long open = history.orders().changes().get(0).commitScn() - 1;
        Copy copy = quietCopy(history, open);
        export(history, copy.paths(), List.of(history.orders()));
        export(history, quietCopy(history, history.lastScn()).paths(), List.of(history.orders()));
        assertThat(refusals).isEmpty();

        export(history, copy.paths(file -> !file.undo()), List.of(history.orders()));
        assertThat(refusals).singleElement().asString().contains("is not among the sources");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void undoThatWasCopiedBeforeALoadEndedCastsDoubtInAnyRelease(long seed) {
        History history = new Scenario(seed)
                .release(Release.V11_2)
                .only(Activity.DIRECT_LOADS, Activity.LOADS_BELOW_MARK)
                .steps(60)
                .run(folder);
        long open = history.orders().changes().get(0).commitScn() - 1;
        List<Path> sources = new ArrayList<>(quietCopy(history, open).paths(file -> !file.undo()));
        sources.addAll(history.quietCopy(history.firstScn())
                .writeTo(folder.resolve("early"))
                .paths(Copy.File::undo));
        export(history, sources, List.of(history.orders()));
        assertThat(refusals).allSatisfy(message -> assertThat(message).contains("was copied before transaction"));
    }

    private void exportOpenArrayUpdates(boolean withLogs) {
        Reading.seeds(8).forEach(seed -> {
            Reading.empty(folder);
            History history = new Scenario(seed)
                    .only(Activity.ARRAY_UPDATES, Activity.INSERTS, Activity.SAVEPOINTS, Activity.ROLLBACKS)
                    .supplementalLogging(false)
                    .steps(120)
                    .run(folder.resolve("history" + seed));
            List<Path> logs = withLogs
                    ? history.writeLogs(folder.resolve("logs" + seed)).stream()
                            .map(ArchivedLog::path)
                            .toList()
                    : List.of();
            for (double at : List.of(0.5, 1.0)) {
                List<Path> sources = new ArrayList<>(logs);
                sources.addAll(quietCopy(history, history.scnAt(at)).paths());
                export(history, sources, List.of(history.orders(), history.table("LINES")));
            }
        });
        System.out.println(
                "Open array updates, with logs " + withLogs + ": " + refusals.size() + " of " + exports + " refused");
        assertThat(refusals)
                .allSatisfy(message -> assertThat(message).contains("an array update fits several columns"));
    }

    @Test
    void openArrayUpdatesAreTakenBackUnlessTheyFitSeveralColumns() {
        exportOpenArrayUpdates(false);
        assertThat(refusals).isNotEmpty().hasSizeLessThan(exports / 3);
    }

    @Test
    void logsShowWhichColumnThatIs() {
        exportOpenArrayUpdates(true);
        assertThat(refusals).hasSizeLessThanOrEqualTo(exports / 30);
    }
}
