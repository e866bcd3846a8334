package io.github.unrman.internal.scan;

import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.decoder.scan.ScanTally;
import io.github.unrman.decoder.scan.TableScan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that is needed to read a table from a backup, but for the blocks. It can be sent to another process. */
public record TablePlan(
        Origin origin,
        ScanResult.State state,
        TableScan scan,
        List<Split> splits,
        Stages stages,
        List<String> knownLosses,
        List<String> notes)
        implements Serializable {
    /** A split becomes a row group. Small tables get small ones, so that they too use several threads. */
    private static final long MIN_SPLIT_BYTES = 4L << 20;

    private static final long MAX_SPLIT_BYTES = 24L << 20;
    private static final int WANTED_SPLITS = 16;

    /** What one split gave, and whether it was stopped before its end. */
    public record Tally(ScanTally blocks, Stages.Tally rows, boolean stopped) implements Serializable {}

    public static List<Split> split(TableScan scan, BlockSource blocks) {
        return blocks.splits(scan.ranges(), splitBytes(scan.bytes()));
    }

    /** The size of the splits of a scan of so many bytes. */
    public static long splitBytes(long bytes) {
        return Math.min(MAX_SPLIT_BYTES, Math.max(MIN_SPLIT_BYTES, bytes / WANTED_SPLITS));
    }

    /** The same request, met by another scan of the same columns. */
    public TablePlan with(TableScan other, BlockSource blocks) {
        return new TablePlan(origin, state, other, split(other, blocks), stages, knownLosses, notes);
    }

    public RowSource<Tally> on(BlockSource blocks) {
        return new TableRows(this, blocks);
    }

    /** As {@link RowSource#conclude}. */
    public ScanResult conclude(List<Tally> tallies) {
        List<ScanTally> blocks = new ArrayList<>();
        List<Stages.Tally> rows = new ArrayList<>();
        boolean stopped = false;
        long rowCount = 0;
        for (Tally tally : tallies) {
            blocks.add(tally.blocks());
            rows.add(tally.rows());
            stopped |= tally.stopped();
            rowCount += tally.rows().rows();
        }
        boolean limited = stopped && rowCount >= stages.limit();
        ScanReport report = limited ? scan.concludeEarly(blocks) : scan.conclude(blocks);
        return new ScanResult(
                origin,
                rowCount,
                report.checkpoint().scn(),
                report.checkpoint().time(),
                state,
                rows.stream().mapToLong(Stages.Tally::rowsInDoubt).sum(),
                Stream.concat(knownLosses.stream(), report.losses().stream()).toList(),
                stages.badValues(rows),
                notes(report));
    }

    /** An uncommitted delete leaves no row to count as in doubt, so the blocks' own counts are told too. */
    private List<String> notes(ScanReport report) {
        List<String> all = new ArrayList<>(notes);
        if (report.undecidedPieces() > 0) {
            all.add("Row pieces, deleted ones included, whose transaction may not have committed: "
                    + report.undecidedPieces() + ".");
        }
        if (report.newerBlocks() > 0) {
            all.add("Blocks that changed after the checkpoint: " + report.newerBlocks() + ".");
        }
        return all;
    }
}
