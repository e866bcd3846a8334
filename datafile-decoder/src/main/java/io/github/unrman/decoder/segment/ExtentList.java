package io.github.unrman.decoder.segment;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.space.Extent;
import io.github.unrman.block.space.ExtentMap;
import io.github.unrman.block.space.HighWaterMark;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A segment's header with all its extents, checked against each other. */
public record ExtentList(SegmentHeader header, long scn, List<Extent> extents) {
    /** Oracle's largest real segments have some tens of thousands of extents. */
    static final int MAX_EXTENTS = 2_000_000;

    public static ExtentList read(BlockSource blocks, SegmentRef segment) {
        try {
            return readOrLose(blocks, segment);
        } catch (LostMetadata e) {
            throw e.refusal();
        }
    }

    static ExtentList readOrLose(BlockSource blocks, SegmentRef segment) {
        if (segment.headerRdba() == 0) {
            throw new LostMetadata(Reason.MISSING, "the segment has no header");
        }
        Tablespace tablespace = segment.tablespace();
        return tablespace.parseOrLose(blocks, segment.headerRdba(), "the segment header", block -> {
            SegmentHeader header = SegmentHeader.read(block);
            requireOwner(segment, header.dataObjectId());
            long count = header.extentCount();
            Expect.that(count > 0 && count <= MAX_EXTENTS, "its extent count is out of range", count);
            List<Extent> own = header.map().extents();
            Expect.that(own.size() <= count, "it lists more extents than it counts", own.size());
            ExtentList list = new ExtentList(
                    header, CacheHeader.scn(block), own.size() == count ? own : followMaps(blocks, segment, header));
            list.requireConsistent(segment.headerRdba());
            return list;
        });
    }

    /** Tries each place of the first pointer and of the entries, until the chain adds up to the header's totals. */
    private static List<Extent> followMaps(BlockSource blocks, SegmentRef segment, SegmentHeader header) {
        LostMetadata lost = null;
        for (int first : header.nextMaps()) {
            try {
                for (int gap = 0; first != 0 && gap <= ExtentMap.MAX_GAP; gap += Integer.BYTES) {
                    List<Extent> extents = chain(blocks, segment, header, first, gap);
                    if (!extents.isEmpty()) {
                        return extents;
                    }
                }
            } catch (LostMetadata e) {
                lost = lost == null ? e : lost;
            }
        }
        throw lost != null ? lost : new MalformedBlock("its extent maps do not add up to its totals");
    }

    /** Empty unless it adds up. */
    private static List<Extent> chain(
            BlockSource blocks, SegmentRef segment, SegmentHeader header, int first, int gap) {
        List<Extent> extents = new ArrayList<>(header.map().extents());
        Set<Integer> maps = new HashSet<>();
        for (int next = first; extents.size() < header.extentCount(); ) {
            if (next == 0 || !maps.add(next)) {
                return List.of();
            }
            ExtentMap map = segment.tablespace()
                    .parseOrLose(
                            blocks,
                            next,
                            "an extent map",
                            block -> ExtentMap.readMapBlock(block, segment.dataObjectId(), gap));
            // A map block copied after its header may list extents that the header does not count yet.
            map.extents().stream().limit(header.extentCount() - extents.size()).forEach(extents::add);
            next = map.nextRdba();
        }
        // The total may count map blocks that lie outside the extents.
        long unlisted =
                header.blockCount() - extents.stream().mapToLong(Extent::blocks).sum();

        return unlisted >= 0 && unlisted <= (header.bitmapped() ? 0 : maps.size()) ? extents : List.of();
    }

    private static void requireOwner(SegmentRef segment, int found) {
        if (found != segment.dataObjectId()) {
            boolean newer = Integer.compareUnsigned(found, segment.dataObjectId()) > 0;
            throw Refusal.of(
                    Reason.MISMATCH,
                    "the dictionary is " + (newer ? "older" : "newer") + " than the segment: it expects"
                            + " data object " + Integer.toUnsignedString(segment.dataObjectId()) + " where tablespace "
                            + segment.tablespace().name() + " holds " + Integer.toUnsignedString(found)
                            + ". The table was"
                            + " truncated, moved or dropped between their backups",
                    Remedy.ADD_LOGS,
                    Remedy.other("Use backups of one moment"),
                    Remedy.use(
                            Setting.OBJECT_ID, Integer.toUnsignedString(found), "for the rows that the segment holds"));
        }
    }

    private void requireConsistent(int headerRdba) {
        Expect.that(extents.stream().allMatch(extent -> extent.blocks() > 0), "it lists an empty extent", 0);
        long headerPlace = (long) headerRdba - extents.get(0).rdba();
        // Free list groups may lie between an MSSM header and its first extent.
        boolean touches = headerPlace < extents.get(0).blocks() && headerPlace >= (header.bitmapped() ? 0 : -256);
        Expect.that(touches, "its first extent does not touch it", headerPlace);
        for (HighWaterMark mark : List.of(header.lowMark(), header.highMark())) {
            Expect.that(mark.extent() < extents.size(), "a high-water mark is in no extent", mark.extent());
            Extent extent = extents.get((int) mark.extent());
            Expect.that(
                    mark.block() <= extent.blocks() && mark.rdba() == extent.rdba() + (int) mark.block(),
                    "a high-water mark disagrees with its extent",
                    mark.block());
        }
    }

    /** How many blocks of an extent lie below a mark. */
    public long below(HighWaterMark mark, int extent) {
        return extent < mark.extent() ? extents.get(extent).blocks() : extent == mark.extent() ? mark.block() : 0;
    }
}
