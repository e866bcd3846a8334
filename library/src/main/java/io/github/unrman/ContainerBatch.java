package io.github.unrman;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.internal.batch.Journal;
import io.github.unrman.internal.batch.Pass;
import io.github.unrman.internal.batch.Roster;
import io.github.unrman.internal.batch.TableExport;
import io.github.unrman.internal.files.LobFolder;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Parallel;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Exports a batch's tables of one container, all at one moment. */
final class ContainerBatch {
    /** A table this large has a pass of its own, in which others' extents do not cut its row groups short. */
    private static final long LARGE_BYTES = 1L << 30;

    /** A table with its plan, or with the reason why it has none. */
    private record Planned(
            Roster.Member table,
            @Nullable TablePlan plan,
            @Nullable LobFolder lobs,
            @Nullable Refusal refusal) {}

    private final Session session;
    private final BatchOptions options;
    private final BatchFolder folder;
    private final Journal journal;
    private final Roster roster;
    private final Map<String, Refusal> refused = new HashMap<>();

    ContainerBatch(Session session, BatchOptions options, BatchFolder folder, Journal journal, Roster roster) {
        this.session = session;
        this.options = options;
        this.folder = folder;
        this.journal = journal;
        this.roster = roster;
    }

    /**
     * Gives the refusals by table. Undo that was copied before the tables can only settle its own moment, so all tables
     * move to that one if this gains a table and loses none.
     */
    Map<String, Refusal> run() {
        Checkpoint earlier = roster.earlierMoment();
        boolean moved = earlier != null && roster.members().stream().anyMatch(table -> isDone(table, earlier));
        if (!moved) {
            exportAt(roster.moment());
        }
        if (moved
                || (earlier != null
                        && settles(this::isUnsettled, earlier).contains(true)
                        && !settles(table -> !refused.containsKey(table.fullName()), earlier)
                                .contains(false))) {
            exportAt(earlier);
        }
        return refused;
    }

    private void exportAt(@Nullable Checkpoint moment) {
        refused.clear();
        roster.forEachGroup(table -> !isDone(table, moment), group -> {
            List<Planned> shared = new ArrayList<>();
            for (Planned each : Parallel.map(group, session.threads, table -> plan(table, moment))) {
                if (each.plan() == null) {
                    refuse(each.table(), Objects.requireNonNull(each.refusal()));
                } else if (each.plan().scan().bytes() >= LARGE_BYTES) {
                    pass(List.of(each), moment);
                } else {
                    shared.add(each);
                }
            }
            pass(shared, moment);
        });
    }

    private Planned plan(Roster.Defined table, @Nullable Checkpoint moment) {
        Path lobFolder = folder.lobFolder(table.member());
        boolean hasLobs = table.definition().columns().stream().anyMatch(column -> LobSink.takes(column.type()));
        LobFolder lobs = lobFolder != null && hasLobs ? new LobFolder(lobFolder) : null;
        try {
            return new Planned(table.member(), planAt(table, options.scan, lobs, moment), lobs, null);
        } catch (Refusal e) {
            return new Planned(table.member(), null, null, e);
        }
    }

    private TablePlan planAt(
            Roster.Defined table, ScanOptions scan, @Nullable LobFolder lobs, @Nullable Checkpoint moment) {
        TablePlan plan = new Table(session, roster.containerName(), table.definition()).tablePlan(scan, lobs);
        return moment == null ? plan : plan.with(plan.scan().noLaterThan(moment), session.blocks());
    }

    private void pass(List<Planned> tables, @Nullable Checkpoint moment) {
        List<TableExport<?>> exports = new ArrayList<>();
        try {
            tables.stream()
                    .filter(each -> !isDone(each.table(), moment))
                    .forEach(each -> exports.add(export(each, options.format.output())));
            if (!exports.isEmpty()) {
                String step = "Exporting " + tables.get(0).table().fullName()
                        + (tables.size() == 1 ? "" : " and " + (tables.size() - 1) + " more");
                new Pass(session.blocks(), session.threads, session.progress)
                        .run(
                                step,
                                tables.stream()
                                        .map(each -> Objects.requireNonNull(each.plan()))
                                        .toList(),
                                exports);
            }
        } finally {
            exports.forEach(TableExport::close);
        }
    }

    private <P> TableExport<P> export(Planned planned, OutputFormat<P> format) {
        TablePlan plan = Objects.requireNonNull(planned.plan());
        FileSeries<P> files = new FileSeries<>(
                folder.file(planned.table()), format, plan.stages().columns(), options.maxFileBytes, folder.outputs);
        return new TableExport<>(plan, files, planned.lobs(), new TableExport.Listener() {
            @Override
            public void exported(List<ExportResult> written) {
                journal.add(written);
            }

            @Override
            public void refused(Refusal refusal) {
                refuse(planned.table(), refusal);
            }
        });
    }

    private void refuse(Roster.Member table, Refusal refusal) {
        if (refusal.kind() == Refusal.Kind.ENVIRONMENT) {
            throw refusal;
        }
        BatchResult.Exported atAnotherMoment = journal.find(table.fullName());
        if (atAnotherMoment != null) {
            journal.forget(table.fullName());
            atAnotherMoment.files().forEach(folder.outputs::delete);
        }
        refused.put(table.fullName(), refusal);
    }

    private boolean isDone(Roster.Member table, @Nullable Checkpoint moment) {
        BatchResult.Exported done = journal.find(table.fullName());
        return done != null && (moment == null || done.scn() == moment.scn());
    }

    private boolean isUnsettled(Roster.Member table) {
        Refusal refusal = refused.get(table.fullName());
        return refusal != null && refusal.kind() == Refusal.Kind.UNSETTLED;
    }

    /** Reads some tables at a moment, writing nothing, and tells for each whether its rows were settled. */
    private List<Boolean> settles(Predicate<Roster.Member> wanted, Checkpoint moment) {
        List<Boolean> settled = new ArrayList<>();
        roster.forEachGroup(
                wanted,
                group -> settled.addAll(Parallel.map(
                        group.stream()
                                .filter(table -> wanted.test(table.member()))
                                .toList(),
                        session.threads,
                        table -> settles(table, moment))));
        return settled;
    }

    private boolean settles(Roster.Defined table, Checkpoint moment) {
        try {
            // Without their folder, large LOBs are bad values.
            TablePlan plan = planAt(table, new ScanOptions().badValuesAsNull(true), null, moment);
            Scan.stream(plan.on(session.blocks()), batch -> {});
            return true;
        } catch (Refusal e) {
            if (e.kind() == Refusal.Kind.ENVIRONMENT) {
                throw e;
            }
            return false;
        }
    }
}
