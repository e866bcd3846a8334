package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.transaction.UndoCatalog;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks to read for the rows of some segments, and the moment to read them at.
 *
 * @param scanned the claims to scan: all, or one share of them. Chains may lead to the others
 */
public record RowScan(
        List<ScanPart> parts,
        ClaimIndex claims,
        List<ClaimedRange> scanned,
        Checkpoint moment,
        @Nullable UndoCatalog undo,
        ReadOptions options)
        implements Serializable {
    /** A scan of all the blocks of some parts. */
    public static RowScan of(List<ScanPart> parts, Checkpoint moment, @Nullable UndoCatalog undo, ReadOptions options) {
        ClaimIndex claims = new ClaimIndex(parts.stream().map(ScanPart::map).toList());
        List<ClaimedRange> all =
                claims.entries().stream().map(ClaimIndex.Entry::claim).toList();
        return new RowScan(List.copyOf(parts), claims, all, moment, undo, options);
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
                .map(share -> only(share))
                .toList();
    }

    /** Cuts each datafile at the multiples of a size, and gives a scan for each such range that holds any claim. */
    Map<BlockRange, RowScan> byRange(long bytes) {
        Map<BlockRange, List<ClaimedRange>> cut = new LinkedHashMap<>();
        for (ClaimedRange claim : scanned) {
            long size = Math.max(1, bytes / claim.file().header().blockSize());
            for (long first = claim.first(), end = claim.range().end(); first < end; ) {
                BlockRange range = new BlockRange(claim.file().number(), first - first % size, size);
                long count = Math.min(end, range.end()) - first;
                cut.computeIfAbsent(range, none -> new ArrayList<>())
                        .add(new ClaimedRange(claim.file(), first, count, claim.scn()));
                first += count;
            }
        }
        Map<BlockRange, RowScan> scans = new LinkedHashMap<>();
        cut.forEach((range, share) -> scans.put(range, only(share)));
        return scans;
    }

    /** Where one claim ends and the next of its segment starts, their terms cancel, so the cuts do not count. */
    long claimsDigest() {
        long digest = 0;
        for (ClaimedRange claim : scanned) {
            FileHeader file = claim.file().header();
            int part = Objects.requireNonNull(claims.find(claim.file(), claim.first()))
                    .segment();
            long seed = LongStream.of(
                            parts.get(part).map().segment().dataObjectId(),
                            file.number(),
                            file.creationScn(),
                            file.resetlogsId())
                    .reduce(1, RowDigest::mix);
            digest += RowDigest.mix(seed, claim.range().end()) - RowDigest.mix(seed, claim.first());
        }
        return digest;
    }

    RowScan without(BlockSet blocks) {
        List<ClaimedRange> rest = scanned.stream()
                .flatMap(claim -> blocks.gapsIn(claim.range()).stream()
                        .map(gap -> new ClaimedRange(claim.file(), gap.first(), gap.count(), claim.scn())))
                .toList();
        return only(rest);
    }

    /** The same scan at an earlier moment. */
    RowScan at(Checkpoint earlier) {
        return new RowScan(parts, claims, scanned, earlier, undo, options);
    }

    /**
     * Runs the whole scan on this thread.
     *
     * @param observer sees each block before its rows are passed on
     */
    public ScanCounts run(BlockSource blocks, List<RowRequest> requests, Consumer<Block> observer) {
        RowScanner scanner = new RowScanner(this, blocks, requests, null);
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
        blocks.scanAll(ranges(), observed);
        return scanner.finish();
    }

    RowScan only(List<ClaimedRange> some) {
        return new RowScan(parts, claims, some, moment, undo, options);
    }
}
