package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.redo.Recovery;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** A backup that its archived logs have taken to an SCN. */
final class RecoveredSnapshot extends Snapshot {
    private final Recovery recovery;
    private final long scn;
    private final Set<List<Object>> expected = new HashSet<>();

    RecoveredSnapshot(Repository repository, Recovery recovery, long scn) {
        super(repository, Database.of(recovery.asOf(scn), repository.readOptions()));
        this.recovery = recovery;
        this.scn = scn;
    }

    @Override
    public Long scn() {
        return scn;
    }

    @Override
    public Snapshot noLaterThan(Checkpoint moment) {
        return this;
    }

    /** A file that the logs do not reach back to holds its table at an earlier moment. */
    @Override
    TableScan atScn(TableScan scan, TableOrigin table) {
        if (scan.checkpoint().scn() != scn) {
            throw recovery.unreachable(scan.checkpoint().scn(), scn).about(table.toString());
        }
        return scan;
    }

    @Override
    List<String> notes() {
        return List.of("Archived redo was applied up to SCN " + scn + ".");
    }

    @Override
    List<String> losses() {
        return List.of();
    }

    /** A missing log is the likely cause. */
    @Override
    Refusal explain(Refusal unsettled) {
        return recovery.missingLog(scn)
                .map(gap -> gap.about(unsettled.problem()))
                .orElse(unsettled);
    }

    /** Recovery learns of added datafiles from the dictionary, and of a segment's redo when it is mapped. */
    @Override
    synchronized void expect(TableHeading table, List<Column> decoded) {
        List<Object> key = List.of(table.origin(), decoded);
        if (!expected.contains(key)) {
            long objectId = Objects.requireNonNull(table.definition()).name().objectId();
            database.plan(
                    database.withVectorFormats(
                            Objects.requireNonNull(define(table.origin().container(), objectId))),
                    decoded);
            expected.add(key);
        }
    }

    @Override
    public <R> R search(Predicate<Datafile> wanted, BiFunction<Database, Predicate<Datafile>, R> job) {
        throw Refusal.usage(
                "only the dictionary tells which segments exist at a later moment", Remedy.omit(Setting.AS_OF));
    }
}
