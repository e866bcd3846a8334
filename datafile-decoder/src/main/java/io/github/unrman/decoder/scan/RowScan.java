package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.transaction.UndoCatalog;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The blocks to read for the rows of some segments, and the moment to read them at. */
public final class RowScan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<ScanPart> parts;

    private final ClaimIndex claims;
    /** The claims to scan: all, or one share of them. Chains may lead to the others. */
    private final List<ClaimedRange> scanned;

    private final Checkpoint moment;
    private final @Nullable UndoCatalog undo;
    private final ReadOptions options;

    public RowScan(List<ScanPart> parts, Checkpoint moment, @Nullable UndoCatalog undo, ReadOptions options) {
        this.undo = undo;
        this.parts = List.copyOf(parts);

        this.moment = moment;
        this.options = options;
        claims = new ClaimIndex(parts.stream().map(ScanPart::map).toList());
        scanned = claims.entries().stream().map(ClaimIndex.Entry::claim).toList();
    }

    private RowScan(RowScan whole, List<ClaimedRange> scanned, Checkpoint moment) {
        parts = whole.parts;

        claims = whole.claims;
        undo = whole.undo;
        options = whole.options;
        this.scanned = scanned;
        this.moment = moment;
    }

    public List<BlockRange> ranges() {
        BlockSet blocks = new BlockSet();
        scanned.forEach(claim -> blocks.add(claim.range()));
        return blocks.ranges();
    }

    public long bytes() {
        return scanned.stream().mapToLong(ClaimedRange::bytes).sum();
    }

    /** At least one scan, and each of about this many bytes. */
    List<RowScan> shares(long bytes) {
        return ClaimedRange.share(scanned, bytes).stream()
                .map(share -> new RowScan(this, share, moment))
                .toList();
    }

    RowScan without(BlockSet blocks) {
        List<ClaimedRange> rest = scanned.stream()
                .flatMap(claim -> blocks.gapsIn(claim.range()).stream()
                        .map(gap -> new ClaimedRange(claim.file(), gap.first(), gap.count(), claim.scn())))
                .toList();
        return new RowScan(this, rest, moment);
    }

    List<ClaimedRange> scanned() {
        return scanned;
    }

    List<ScanPart> parts() {
        return parts;
    }

    ClaimIndex claims() {
        return claims;
    }

    Checkpoint moment() {
        return moment;
    }

    @Nullable
    UndoCatalog undo() {
        return undo;
    }

    /** The same scan at an earlier moment. */
    RowScan at(Checkpoint earlier) {
        return new RowScan(this, scanned, earlier);
    }

    ReadOptions options() {
        return options;
    }

    /**
     * Runs the whole scan on this thread.
     *
     * @param observer sees each block before its rows are passed on
     */
    public ScanCounts run(BlockSource blocks, List<RowRequest> requests, Consumer<Block> observer) {
        RowScanner scanner = new RowScanner(this, blocks, requests);
        BlockVisitor observed = new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                observer.accept(block);
                scanner.block(file, number, block);
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                scanner.damaged(file, number, defect);
            }
        };
        blocks.splits(ranges(), Long.MAX_VALUE).forEach(split -> blocks.scan(split, observed));
        return scanner.finish();
    }
}
