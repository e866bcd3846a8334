package io.github.unrman;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.internal.batch.Journal;
import io.github.unrman.internal.batch.Pass;
import io.github.unrman.internal.batch.Passes;
import io.github.unrman.internal.batch.Roster;
import io.github.unrman.internal.batch.TableExport;
import io.github.unrman.internal.files.LobFolder;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.redo.Recovered;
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

    /** Null where each table's own will do: recovered tables all have the same, or are refused. */
    private final @Nullable Checkpoint moment;

    ContainerBatch(
            Session session,
            BatchOptions options,
            BatchFolder folder,
            Journal journal,
            Roster roster,
            @Nullable Checkpoint moment) {
        this.session = session;
        this.options = options;
        this.folder = folder;
        this.journal = journal;
        this.roster = roster;
        this.moment = session.recovered() == null ? moment : null;
    }

    /** Exports the tables that are not done, removes those of any other moment, and gives the refusals by table. */
    Map<String, Refusal> export() {
        roster.forEachGroup(table -> !isDone(table), this::export);
        for (BatchResult.Exported table : journal.tables(roster.containerName())) {
            if (!isOfItsMoment(table)) {
                journal.forget(table.origin().toString());
                table.files().forEach(folder.outputs::delete);
            }
        }
        return refused;
    }

    private void export(List<Roster.Defined> group) {
        Passes<Planned> passes = new Passes<>(this::pass);
        for (List<Roster.Defined> step : Passes.slices(group, Passes.PLANNED_AT_ONCE)) {
            // Neighbours lie in the same compressed blocks, so each thread takes a run of them.
            List<List<Roster.Defined>> runs = Passes.slices(step, (step.size() - 1) / session.threads + 1);
            Parallel.map(
                            runs,
                            session.threads,
                            run -> run.stream().map(this::plan).toList())
                    .stream()
                    .flatMap(List::stream)
                    .forEach(each -> {
                        if (each.plan() == null) {
                            refuse(each.table(), Objects.requireNonNull(each.refusal()));
                        } else {
                            passes.add(each, each.plan().scan());
                        }
                    });
            passes.endStep();
        }
        passes.finish();
    }

    boolean isOfItsMoment(BatchResult.Exported table) {
        Recovered recovered = session.recovered();
        return recovered != null ? table.scn() == recovered.scn() : moment == null || table.scn() == moment.scn();
    }

    /** Reads some tables, by their full names, and writes nothing. Tells for each whether it gave its rows. */
    List<Boolean> tryOut(Predicate<String> wanted) {
        List<Boolean> outcomes = new ArrayList<>();
        roster.forEachGroup(
                table -> wanted.test(table.fullName()),
                group -> outcomes.addAll(Parallel.map(
                        group.stream()
                                .filter(table -> wanted.test(table.member().fullName()))
                                .toList(),
                        session.threads,
                        this::givesItsRows)));
        return outcomes;
    }

    List<Roster.Member> tables() {
        return roster.members();
    }

    private Planned plan(Roster.Defined table) {
        Path lobFolder = folder.lobFolder(table.member());
        boolean hasLobs = table.definition().columns().stream().anyMatch(column -> LobSink.takes(column.type()));
        LobFolder lobs = lobFolder != null && hasLobs ? new LobFolder(lobFolder) : null;
        try {
            return new Planned(table.member(), planAt(table, options.scan, lobs), lobs, null);
        } catch (Refusal e) {
            return new Planned(table.member(), null, null, e);
        }
    }

    private TablePlan planAt(Roster.Defined table, ScanOptions scan, @Nullable LobFolder lobs) {
        TablePlan plan = new Table(session, roster.containerName(), table.definition()).tablePlan(scan, lobs);
        return moment == null ? plan : plan.with(plan.scan().noLaterThan(moment), session.blocks());
    }

    private void pass(List<Planned> tables) {
        List<TableExport<?>> exports = new ArrayList<>();
        try {
            tables.stream()
                    .filter(each -> !isDone(each.table()))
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
        refused.put(table.fullName(), refusal);
    }

    private boolean isDone(Roster.Member table) {
        BatchResult.Exported done = journal.find(table.fullName());
        return done != null && isOfItsMoment(done);
    }

    private boolean givesItsRows(Roster.Defined table) {
        try {
            // Without their folder, large LOBs are bad values.
            TablePlan plan = planAt(table, new ScanOptions().badValuesAsNull(true), null);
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
