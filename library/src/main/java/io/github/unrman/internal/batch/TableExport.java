package io.github.unrman.internal.batch;

import io.github.unrman.ExportResult;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.internal.files.LobFolder;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.internal.output.PartCutter;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table's share of a pass. Workers read its blocks, and the pass's own thread does all else. */
public final class TableExport<P> implements AutoCloseable {
    /** Hears how it ended. */
    public interface Listener {
        void exported(List<ExportResult> files);

        void refused(Refusal refusal);
    }

    private final TablePlan plan;
    private final FileSeries<P> files;
    private final @Nullable LobFolder lobs;
    private final Listener listener;
    private final List<TablePlan.Tally> tallies = new ArrayList<>();
    private long blocksToCome;
    private volatile boolean ended;

    /** Makes the folder of the LOBs, if there is to be one. */
    public TableExport(TablePlan plan, FileSeries<P> files, @Nullable LobFolder lobs, Listener listener) {
        this.plan = plan;
        this.files = files;
        this.lobs = lobs;
        this.listener = listener;
        restart();
    }

    TablePlan plan() {
        return plan;
    }

    boolean ended() {
        return ended;
    }

    /** Reads some blocks, on any thread. */
    TablePlan.Tally read(BlockSource blocks, List<Consumer<BlockVisitor>> visits, Consumer<FileSeries.Part<P>> parts) {
        try (PartCutter<FileSeries.Part<P>> cutter = files.newCutter(parts)) {
            Stages.Run stages = plan.stages().into(cutter);
            TableReader reader = plan.scan().reader(blocks, stages);
            visits.forEach(visit -> visit.accept(reader));
            TablePlan.Tally tally = new TablePlan.Tally(reader.finish(), stages.finish(), false);
            cutter.cut();
            return tally;
        }
    }

    void append(FileSeries.Part<P> part) {
        unlessEnded(() -> files.append(part));
    }

    /** Ends the table once all its blocks have come, so that a kill later in the pass does not cost it. */
    void count(TablePlan.Tally tally, int blocks) {
        tallies.add(tally);
        blocksToCome -= blocks;
        if (blocksToCome == 0) {
            finish();
        }
    }

    void finish() {
        unlessEnded(() -> {
            files.finish(plan.conclude(tallies));
            if (lobs != null) {
                lobs.keep();
            }
            listener.exported(files.commit());
            ended = true;
        });
    }

    /** A failure of the environment would strike the next table too, so it ends the whole batch. */
    void refuse(Refusal refusal) {
        if (refusal.kind() == Refusal.Kind.ENVIRONMENT) {
            throw refusal;
        }
        if (!ended) {
            ended = true;
            files.close();
            listener.refused(refusal);
        }
    }

    /** Drops what has been read. */
    void restart() {
        close();
        tallies.clear();
        blocksToCome =
                plan.scan().ranges().stream().mapToLong(BlockRange::count).sum();
        if (lobs != null) {
            lobs.begin(true);
        }
    }

    /** Removes what was not finished. No worker may be reading. */
    @Override
    public void close() {
        files.close();
        if (lobs != null) {
            lobs.discard();
        }
    }

    private void unlessEnded(Runnable step) {
        try {
            if (!ended) {
                step.run();
            }
        } catch (Refusal e) {
            refuse(e);
        }
    }
}
