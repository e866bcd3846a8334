package io.github.unrman.internal.batch;

import io.github.unrman.Progress;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Split;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.work.OrderedWork;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.function.Consumer;

/** Reads the blocks of several tables once, in storage order, and writes each table's files. */
public final class Pass {
    private static final long WAITING_BYTES_PER_WORKER = 16L << 20;

    /** What a worker leaves for the pass's own thread to do, and the bytes that this holds. */
    private record Step(Runnable action, long bytes) {}

    private final BlockSource blocks;
    private final int threads;
    private final Progress progress;

    public Pass(BlockSource blocks, int threads, Progress progress) {
        this.blocks = blocks;
        this.threads = threads;
        this.progress = progress;
    }

    /**
     * Ends each of the exports, with files or a refusal.
     *
     * @param all the plans of the exports, and of the tables that an earlier run finished in this pass. Together they
     *     decide the splits, and so where row groups end
     */
    public void run(String step, List<TablePlan> all, List<? extends TableExport<?>> exports) {
        try {
            read(step, all, exports);
            exports.forEach(TableExport::finish);
        } catch (Refusal e) {
            if (e.kind() == Refusal.Kind.ENVIRONMENT) {
                throw e;
            }
            // The source has refused a whole split. Only by itself can a table tell whether it is the cause.
            for (TableExport<?> export : exports) {
                if (all.size() == 1) {
                    export.refuse(e);
                } else if (!export.ended()) {
                    export.restart();
                    run(step, List.of(export.plan()), List.of(export));
                }
            }
        }
    }

    private void read(String step, List<TablePlan> all, List<? extends TableExport<?>> exports) {
        Routes claimed = new Routes();
        all.forEach(plan -> claimed.add(0, plan.scan().ranges()));
        Routes routes = new Routes();
        for (int table = 0; table < exports.size(); table++) {
            routes.add(table, exports.get(table).plan().scan().ranges());
        }
        long bytes = all.stream().mapToLong(plan -> plan.scan().bytes()).sum();
        List<Split> splits = blocks.splits(claimed.ranges(), TablePlan.splitBytes(bytes));
        progress.start(step, splits.stream().mapToLong(Split::bytes).sum());
        new OrderedWork<Step>(splits.size(), threads * WAITING_BYTES_PER_WORKER, Step::bytes)
                .run(
                        threads,
                        () -> worker(splits, routes, exports),
                        next -> next.action().run());
    }

    private OrderedWork.Worker<Step> worker(List<Split> splits, Routes routes, List<? extends TableExport<?>> exports) {
        SortedBlocks sorted =
                new SortedBlocks(routes, table -> !exports.get(table).ended());
        return (number, outlet) -> {
            Split split = splits.get(number);
            if (!exports.stream().allMatch(TableExport::ended)) {
                sorted.read(blocks, split).forEach((table, visits) -> decode(exports.get(table), visits, outlet));
            }
            outlet.put(new Step(() -> progress.advance(split.bytes()), 0));
        };
    }

    private <P> void decode(
            TableExport<P> export, List<Consumer<BlockVisitor>> visits, OrderedWork.Outlet<Step> outlet) {
        Runnable last;
        try {
            TablePlan.Tally tally =
                    export.read(blocks, visits, part -> outlet.put(new Step(() -> export.append(part), part.bytes())));
            last = () -> export.count(tally, visits.size());
        } catch (Refusal e) {
            last = () -> export.refuse(e);
        }
        outlet.put(new Step(last, 0));
    }
}
