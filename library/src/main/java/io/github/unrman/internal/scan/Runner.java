package io.github.unrman.internal.scan;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.segment.BlockOwners;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ConsumerSink;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.ProgressListener;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Takes plans through workers into sinks. Workers encode whole parts, and the calling thread appends them in order. */
public record Runner(int threads, ProgressListener progress) {
    private static final long WAITING_BYTES_PER_WORKER = 16L << 20;

    /** A worker's batch, its open part and the finished one that it hands over. */
    private static final int PARTS_PER_WORKER = 3;

    /** The dictionary, the index and the block cache. */
    private static final long SHARED_BYTES = 128L << 20;

    /** A table of a shared pass, with no sink if an earlier run finished it. It still decides where row groups end. */
    public record Job(BlockPlan plan, @Nullable TableSink<?> sink) {}

    /** What one split of a pass holds of one table. */
    private record Share<S>(Delivery<S, ?> table, S split, long blocks) {}

    /** With as many of the wanted threads as the machine and the heap can carry. */
    public static Runner of(Options options) {
        int wanted = options.get(Option.THREADS);
        int threads = wanted == 0 ? Runtime.getRuntime().availableProcessors() : wanted;
        return new Runner(inHeap(threads, TablePlan.USUAL_PART_BYTES), options.get(Option.PROGRESS));
    }

    /** For one of so many jobs that run side by side. */
    public Runner sharedAmong(int jobs) {
        return new Runner(Math.max(1, threads / Math.max(1, jobs)), progress);
    }

    /** For work whose progress its caller tells. */
    public Runner quiet() {
        return new Runner(threads, new ProgressListener() {});
    }

    /** Takes one table into a sink, which is committed only if the rows are right. */
    public <S> ScanOutcome run(TablePlan<S> plan, TableSink<?> sink) {
        return run("Exporting ", new Delivery<>(plan, sink, true));
    }

    /** Reads a table for the checks alone. */
    public <S> ScanOutcome check(TablePlan<S> plan) {
        return check(plan, batch -> {});
    }

    /** The same, and shows each batch to an observer, on any thread. */
    public <S> ScanOutcome check(TablePlan<S> plan, Consumer<ColumnBatch> observer) {
        return run("Checking ", new Delivery<>(plan, new ConsumerSink(() -> {}, observer, true), false));
    }

    /** Reads the blocks of several tables once, in storage order. Gives the refusals by the places of their jobs. */
    public Map<Integer, Refusal> run(String step, List<Job> jobs) {
        Map<Integer, Delivery<BlockPlan.Feed, ?>> tables = new TreeMap<>();
        for (int place = 0; place < jobs.size(); place++) {
            TableSink<?> sink = jobs.get(place).sink();
            if (sink != null) {
                tables.put(place, new Delivery<>(jobs.get(place).plan(), sink, true));
            }
        }
        try {
            if (jobs.size() > 1 && !tables.isEmpty()) {
                runTogether(step, jobs.stream().map(Job::plan).toList(), tables);
            }
        } catch (Refusal e) {
            // The source has refused a whole split. Only by itself can a table tell whether it is the cause.
            e.throwIfOfEnvironment();
        } finally {
            tables.values().forEach(Delivery::close);
        }
        Map<Integer, Refusal> refused = new HashMap<>();
        tables.forEach((place, table) -> {
            if (!table.ended()) {
                runAlone(step, table);
            }
            refused.compute(place, (same, none) -> table.refusal());
        });
        return refused;
    }

    private ScanOutcome run(String verb, Delivery<?, ?> table) {
        runAlone(verb + table.plan.heading().origin(), table);
        return table.outcome();
    }

    private <S> void runAlone(String step, Delivery<S, ?> table) {
        try (table) {
            table.begin(Long.MAX_VALUE);
            List<S> splits = table.ended() ? List.of() : table.plan.splits();
            int workers = table.plan.sequential() || table.partBytes == 0 ? 1 : inHeap(threads, table.partBytes);
            pass(
                    step,
                    splits,
                    table.plan::bytes,
                    workers,
                    List.of(table),
                    () -> split -> List.of(new Share<>(table, split, 0)));
        } catch (Refusal e) {
            table.fail(e);
        }
    }

    private void runTogether(String step, List<BlockPlan> all, Map<Integer, Delivery<BlockPlan.Feed, ?>> byPlace) {
        BlockOwners claimed = new BlockOwners();
        all.forEach(plan -> claimed.add(0, plan.scan().ranges()));
        BlockOwners owners = new BlockOwners();
        List<Delivery<BlockPlan.Feed, ?>> tables = new ArrayList<>();
        byPlace.forEach((place, table) -> {
            List<BlockRange> ranges = all.get(place).scan().ranges();
            owners.add(tables.size(), ranges);
            tables.add(table);
            table.begin(ranges.stream().mapToLong(BlockRange::count).sum());
        });
        BlockSource blocks = all.get(0).blocks();
        long bytes = all.stream().mapToLong(plan -> plan.scan().bytes()).sum();
        pass(
                step,
                blocks.splits(claimed.ranges(), BlockPlan.splitBytes(bytes, 0)),
                Split::bytes,
                threads,
                tables,
                () -> {
                    SortedBlocks sorted =
                            new SortedBlocks(owners, table -> !tables.get(table).ended());
                    return split -> sorted.read(blocks, split).entrySet().stream()
                            .map(visits -> new Share<>(
                                    tables.get(visits.getKey()),
                                    feed(visits.getValue()),
                                    visits.getValue().size()))
                            .toList();
                });
    }

    /** {@code dividers} gives each worker its own way to divide a split among the tables. */
    private <U, S> void pass(
            String step,
            List<U> splits,
            ToLongFunction<U> bytes,
            int workers,
            List<? extends Delivery<S, ?>> tables,
            Supplier<Function<U, List<Share<S>>>> dividers) {
        progress.start(step, splits.stream().mapToLong(bytes).sum());
        Supplier<OrderedWork.Worker<Delivery.Step>> team = () -> new OrderedWork.Worker<>() {
            private final Function<U, List<Share<S>>> divider = dividers.get();

            /** Only the latest table keeps its reader and encoder, so memory does not grow with the tables. */
            private @Nullable Delivery<S, ?> latest;

            private Delivery<S, ?>.@Nullable Lane lane;

            @Override
            public void run(int number, OrderedWork.Outlet<Delivery.Step> outlet) {
                U split = splits.get(number);
                if (!tables.stream().allMatch(Delivery::ended)) {
                    divider.apply(split)
                            .forEach(share -> laneOf(share.table()).read(share.split(), share.blocks(), outlet));
                }
                outlet.put(new Delivery.Step(() -> progress.advance(bytes.applyAsLong(split)), 0));
            }

            private Delivery<S, ?>.Lane laneOf(Delivery<S, ?> table) {
                if (lane == null || !table.equals(latest)) {
                    close();
                    latest = table;
                    lane = table.newLane();
                }
                return lane;
            }

            @Override
            public void close() {
                if (lane != null) {
                    lane.close();
                    lane = null;
                }
            }
        };
        new OrderedWork<Delivery.Step>(splits.size(), workers * WAITING_BYTES_PER_WORKER, Delivery.Step::bytes)
                .run(workers, team, next -> next.action().run());
        tables.forEach(Delivery::finish);
    }

    private static BlockPlan.Feed feed(List<Consumer<BlockVisitor>> visits) {
        return new BlockPlan.Feed(visitor -> visits.forEach(visit -> visit.accept(visitor)), 0);
    }

    private static int inHeap(int threads, long partBytes) {
        long free = Runtime.getRuntime().maxMemory() - SHARED_BYTES;
        return (int) Math.max(1, Math.min(threads, free / (PARTS_PER_WORKER * partBytes)));
    }
}
