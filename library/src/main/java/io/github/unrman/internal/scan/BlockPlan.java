package io.github.unrman.internal.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.parquet.ParquetOutput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rows, read from blocks. All but the blocks and the LOBs' folder can be sent to another process. */
public record BlockPlan(Recipe recipe, TableScan scan, SegmentSource source, Destination.@Nullable LobFiles lobs)
        implements TablePlan<BlockPlan.Feed> {

    /** A split becomes a row group. Small tables get small ones, so that they too use several threads. */
    private static final long MIN_SPLIT_BYTES = 4L << 20;

    private static final long USUAL_SPLIT_BYTES = 24L << 20;
    private static final int WANTED_SPLITS = 16;

    /** A wide table gets larger ones, so that it needs about half the column chunks that a file can hold. */
    private static final int WANTED_CHUNKS = ParquetOutput.MAX_COLUMN_CHUNKS / 2;

    private static final long MAX_SPLIT_BYTES = 80L << 20;

    /** What is made of the rows, and what was known to be lost before any was read. */
    public record Recipe(TableHeading heading, Request request, ScanOutcome.RowState state, List<String> losses)
            implements Serializable {}

    /** A split: something that shows blocks to a visitor. */
    public record Feed(Consumer<BlockVisitor> blocks, long bytes) {}

    /** The size of the splits of a scan of so many bytes and columns. */
    public static long splitBytes(long bytes, int columns) {
        long usual = Math.min(USUAL_SPLIT_BYTES, Math.max(MIN_SPLIT_BYTES, bytes / WANTED_SPLITS));
        return Math.max(usual, Math.min(MAX_SPLIT_BYTES, bytes / WANTED_CHUNKS * columns));
    }

    /** The same plan for a scan that was made from its own. */
    public BlockPlan with(TableScan narrowed) {
        return new BlockPlan(recipe, narrowed, source, lobs);
    }

    public BlockSource blocks() {
        return source.blocks();
    }

    @Override
    public TableHeading heading() {
        return recipe.heading();
    }

    @Override
    public ScanOutcome.RowState state() {
        return recipe.state();
    }

    @Override
    public List<Feed> splits() {
        return blocks().splits(scan.ranges(), splitBytes()).stream()
                .map(split -> new Feed(visitor -> blocks().scan(split, visitor), split.bytes()))
                .toList();
    }

    @Override
    public long bytes(Feed split) {
        return split.bytes();
    }

    @Override
    public long partBytes() {
        return Math.max(USUAL_PART_BYTES, splitBytes() / 3 * 4);
    }

    @Override
    public long expectedParts() {
        return sequential() || request().stages().where() != null ? 0 : scan.bytes() / splitBytes();
    }

    @Override
    public Request request() {
        return recipe.request();
    }

    @Override
    public Reader<Feed> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run stages = request().stages().into(rows);
        TableReader table = scan.reader(source, stages);
        return (split, enough) -> {
            Stoppable visitor = new Stoppable(table, () -> stages.atLimit() || enough.getAsBoolean());
            if (!visitor.satisfied()) {
                split.blocks().accept(visitor);
            }
            boolean stopped = visitor.satisfied();
            ScanCounts read = table.finish();
            return stages.finish().of(read, stopped);
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        Request request = request();
        List<ScanCounts> read = splits.stream()
                .map(split -> Objects.requireNonNull(split.blocks()))
                .toList();
        long rows = splits.stream().mapToLong(SplitCounts::rows).sum();
        boolean limited = rows >= request.stages().limit() && splits.stream().anyMatch(SplitCounts::stopped);
        ScanReport report = limited ? scan.concludeEarly(read) : scan.conclude(read);
        return new ScanOutcome(
                heading().origin(),
                rows,
                report.checkpoint().scn(),
                report.checkpoint().time(),
                recipe.state(),
                splits.stream().mapToLong(SplitCounts::rowsInDoubt).sum(),
                Stream.concat(recipe.losses().stream(), report.losses().stream())
                        .toList(),
                request.stages().badValues(splits),
                notes(report),
                request.choices(),
                null);
    }

    /** Those that need no counts. They are whole only once blocks have been read. */
    public List<String> notes() {
        List<String> all = new ArrayList<>(request().notes());
        if (scan.hasDecrypted(blocks())) {
            all.add(ScanOutcome.DECRYPTED);
        }
        return all;
    }

    private long splitBytes() {
        return splitBytes(scan.bytes(), heading().columns().size());
    }

    /** An uncommitted delete leaves no row to count as in doubt, so the blocks' own counts are told too. */
    private List<String> notes(ScanReport report) {
        List<String> all = notes();
        if (report.undecidedPieces() > 0) {
            all.add("Row pieces, deleted ones included, whose transaction may not have committed: "
                    + report.undecidedPieces() + ".");
        }
        if (report.newerBlocks() > 0) {
            all.add("Blocks that changed after the checkpoint: " + report.newerBlocks() + ".");
        }
        return all;
    }

    private record Stoppable(BlockVisitor visitor, BooleanSupplier stop) implements BlockVisitor {
        @Override
        public void block(Datafile file, long number, Block block) {
            visitor.block(file, number, block);
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            visitor.damaged(file, number, defect);
        }

        @Override
        public boolean satisfied() {
            return stop.getAsBoolean();
        }
    }
}
