package io.github.unrman.internal.scan;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt to take a table into a sink. Workers read and encode its splits, and the runner's thread does all else. */
final class Delivery<S, P> implements AutoCloseable {
    /** What a worker leaves for the runner's thread to do, and the bytes that this holds. */
    record Step(Runnable action, long bytes) {}

    final TablePlan<S> plan;
    final long partBytes;
    private final TableSink<P> sink;
    private final Destination.@Nullable LobFiles lobs;
    private final boolean keepsLobs;
    private final List<SplitCounts> counts = new ArrayList<>();
    private long blocksToCome;
    private volatile boolean ended;
    private @Nullable ScanOutcome outcome;
    private @Nullable Refusal refusal;

    Delivery(TablePlan<S> plan, TableSink<P> sink, boolean keepsLobs) {
        this.plan = plan;
        this.sink = sink;
        this.keepsLobs = keepsLobs;
        lobs = plan.lobs();
        partBytes = Math.min(plan.partBytes(), sink.partBytes());
    }

    /** Null unless the table was refused. */
    @Nullable
    Refusal refusal() {
        return refusal;
    }

    ScanOutcome outcome() {
        if (refusal != null) {
            throw refusal;
        }
        return Objects.requireNonNull(outcome);
    }

    boolean ended() {
        return ended;
    }

    /** The table ends as soon as so many blocks have come, so that a kill later in a shared pass does not cost it. */
    void begin(long blocks) {
        counts.clear();
        blocksToCome = blocks;
        unlessEnded(() -> {
            sink.begin(plan.heading());
            sink.expect(plan.expectedParts());
            if (lobs != null) {
                lobs.begin();
            }
        });
    }

    void finish() {
        unlessEnded(() -> {
            ScanOutcome checked = plan.conclude(counts);
            if (lobs != null && keepsLobs) {
                lobs.commit();
            }
            outcome = sink.commit(checked);
            ended = true;
            sink.abort();
        });
    }

    /** Removes what was not committed. No worker may be reading. */
    @Override
    public void close() {
        try {
            sink.abort();
        } finally {
            if (lobs != null) {
                lobs.abort();
            }
        }
    }

    /** A failure of the environment would strike the next table too, so it ends the whole run. */
    private void unlessEnded(Runnable step) {
        try {
            if (!ended) {
                step.run();
            }
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            ended = true;
            refusal = e;
            sink.abort();
        }
    }

    Lane newLane() {
        return new Lane();
    }

    /** One worker's reader and encoder of this table. */
    final class Lane implements AutoCloseable {
        private final OutputFormat.Encoder<P> encoder = sink.newEncoder();
        private final TablePlan.Reader<S> reader = plan.newReader(this::encode);
        private Consumer<Step> steps = step -> {};
        private long rows;
        private boolean broken;

        void read(S split, long blocks, OrderedWork.Outlet<Step> outlet) {
            if (broken) {
                return;
            }
            steps = outlet::put;
            try {
                SplitCounts read = reader.read(split, () -> ended || outlet.abandoned());
                endPart();
                steps.accept(new Step(() -> count(read, blocks), 0));
            } catch (Refusal e) {
                broken = true;
                steps.accept(new Step(() -> fail(e), 0));
            }
        }

        private void encode(ColumnBatch batch) {
            encoder.add(batch);
            rows += batch.rowCount();
            if (encoder.size() >= partBytes) {
                endPart();
            }
        }

        private void endPart() {
            long count = rows;
            if (count > 0) {
                rows = 0;
                P part = encoder.finish();
                steps.accept(new Step(() -> unlessEnded(() -> sink.append(part, count)), sink.size(part)));
            }
        }

        @Override
        public void close() {
            try (encoder) {
                reader.close();
            }
        }
    }

    private void count(SplitCounts split, long blocks) {
        counts.add(split);
        blocksToCome -= blocks;
        if (blocksToCome == 0) {
            finish();
        }
    }

    void fail(Refusal cause) {
        cause.throwIfOfEnvironment();
        unlessEnded(() -> {
            throw cause;
        });
    }
}
