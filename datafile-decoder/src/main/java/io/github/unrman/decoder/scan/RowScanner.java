package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SegmentMetadata;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.DeletedRows;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.RowOrigin;
import io.github.unrman.decoder.row.RowSink;
import io.github.unrman.decoder.row.RowWalker;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.SegmentMap;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the blocks of a scan for one thread, and counts what it meets. */
public final class RowScanner implements BlockVisitor {
    private final RowScan scan;
    private final ClaimIndex.Finder claims;
    private final BlockOpener opener;
    private final @Nullable SlotFilter filter;
    private final List<RowWalker> walkers = new ArrayList<>();
    private ScanCounts counts = new ScanCounts();

    // Consecutive blocks that were found. They are recorded as one range, to spare a lookup for each.
    private @Nullable Datafile runFile;
    private long runFirst;
    private long runEnd;

    RowScanner(RowScan scan, BlockSource blocks, List<RowRequest> requests, @Nullable SlotFilter filter) {
        this.filter = filter;
        this.scan = scan;
        claims = scan.claims().new Finder();
        opener = new BlockOpener(scan, blocks);
        for (RowRequest request : requests) {
            walkers.add(new RowWalker(request.shape(), request.steps(), new CountingSink(request.consumer())));
        }
    }

    /** Blocks that this scan does not claim are passed over, so that one pass can serve many scans. */
    @Override
    public void block(Datafile file, long number, Block block) {
        ClaimIndex.Entry entry = claims.find(file, number);
        if (entry == null) {
            return;
        }
        Tablespace.requireClear(file, number, block);
        int segment = entry.segment();
        try {
            if (opener.holdsRows(segment, block)) {
                SettledBlock settled = opener.open(segment, block, walkers.isEmpty() ? null : walkers.get(0));
                SegmentMap map = scan.parts().get(segment).map();
                if (StaleBlocks.mayBe(map, entry.claim(), number, block, settled.pieces())) {
                    counts.maybeStale++;
                    settled = settled.with(Cells.LOCKED);
                }
                if (map.unvouched().contains(file.number(), number)) {
                    settled = settled.with(Cells.UNCLAIMED);
                }
                walk(
                        segment,
                        file.header().rdba(number),
                        filter == null ? settled : filter.apply(file, number, settled));
            } else if (!SegmentMetadata.belongsTo(opener.segment(segment).dataObjectId(), block)) {
                if (CacheHeader.scn(block) > scan.moment().scn()) {
                    counts.reused.add(file.number(), number);
                }
                return;
            }
        } catch (MalformedBlock e) {
            // What lay there before the block was formatted need not make sense.
            if (!entry.claim().mayBeUnwritten()
                    || CacheHeader.scn(block) > file.header().checkpoint().scn()) {
                damaged(file, number, String.valueOf(e.getMessage()));
            }
            return;
        }
        if (runFile == null || runFile.number() != file.number() || number != runEnd) {
            endRun();
            runFile = file;
            runFirst = number;
        }
        runEnd = number + 1;
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        if (scan.claims().find(file, number) == null) {
            return;
        }
        String cause = file.describe(number) + " cannot be read: " + defect;
        refuseUnlessSalvaging(cause);
        counts.damaged.add(file.number(), number);
        counts.firstDefect = ScanCounts.first(counts.firstDefect, cause);
    }

    /** Passes on the last rows, and gives the counts since the previous call. */
    public ScanCounts finish() {
        endRun();
        for (RowWalker walker : walkers) {
            walker.flush();
            counts.widest = Math.max(counts.widest, walker.widest());
        }
        ScanCounts finished = counts;
        counts = new ScanCounts();
        return finished;
    }

    private void endRun() {
        if (runFile != null) {
            BlockRange run = new BlockRange(runFile.number(), runFirst, runEnd - runFirst);
            if (!counts.found.add(run)) {
                throw Refusal.of(
                        Reason.MISMATCH, "the sources hold some of " + run + " twice (" + runFile.origin() + ")");
            }
        }
        runFile = null;
    }

    private void walk(int segment, int rdba, SettledBlock block) {
        int dataObjectId = opener.segment(segment).dataObjectId();
        RowOrigin origin = new RowOrigin(
                block, rdba, segment, dataObjectId, (next, linksBack) -> opener.follow(segment, next, linksBack));
        int undecided = 0;
        for (RowWalker walker : walkers) {
            walker.walk(origin);
            int table = walker.shape().table();
            int own = block.isExact() ? 0 : block.countUndecided(table);
            if (own > 0 || block.newer()) {
                counts.undecidedDeletions += DeletedRows.countInDoubt(block, table);
                counts.undecidedStubs += DeletedRows.countLostInDoubt(block, table);
            }
            undecided += own;
        }
        if (undecided > 0 || block.newer()) {
            counts.undecidedPieces += undecided;
            counts.newerBlocks += block.newer() ? 1 : 0;
            counts.untraceableBlocks += (block.doubts() & Cells.UNTRACEABLE) != 0 ? 1 : 0;
            counts.unsettledCause = ScanCounts.first(counts.unsettledCause, block.cause());
        }
    }

    private void refuseUnlessSalvaging(String cause) {
        if (!scan.options().salvage()) {
            throw Refusal.of(Reason.DAMAGED, cause, Remedy.ADD_GOOD_COPY, Remedy.SALVAGE);
        }
    }

    private final class CountingSink implements RowSink {
        private final Consumer<Cells> consumer;

        CountingSink(Consumer<Cells> consumer) {
            this.consumer = consumer;
        }

        @Override
        public void rows(Cells cells) {
            counts.rows += cells.rows();
            for (int row = 0; row < cells.rows(); row++) {
                counts.rowsInDoubt += cells.doubts(row) == 0 ? 0 : 1;
            }
            consumer.accept(cells);
        }

        @Override
        public void lost(String rowId, LostRow cause) {
            String text = "row " + rowId + " cannot be put together: " + cause.getMessage();
            // The other parts of a deleted row are free space, so their loss is no damage.
            if (cause.inFlux() || scan.options().deleted()) {
                counts.rowsInFlux++;
            } else {
                refuseUnlessSalvaging(text);
                counts.rowsDamaged++;
            }
            counts.firstLostRow = ScanCounts.first(counts.firstLostRow, text);
        }
    }
}
