package io.github.unrman.decoder.survey;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.segment.Allocation;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.Segment;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A segment that a search of the blocks came upon.
 *
 * @param live false if its space has been given back, as after a purge or a truncation
 */
record FoundSegment(Census.Header header, Segment segment, boolean live) {
    /** The newest header of each object in each tablespace. A moved or reused header can leave an older one behind. */
    static List<FoundSegment> among(Census census, BlockSource blocks, List<Datafile> files) {
        Map<Integer, Tablespace> tablespaces = new HashMap<>();
        Map<List<Integer>, FoundSegment> newest = new LinkedHashMap<>();
        for (Census.Header header : census.headers()) {
            Datafile file = header.file();
            Tablespace tablespace = tablespaces.computeIfAbsent(file.number(), key -> Tablespace.presumed(file, files));
            int id = header.content().dataObjectId();
            FoundSegment found = new FoundSegment(
                    header,
                    new Segment(tablespace, file.header().rdba(header.block()), id),
                    !Allocation.isFree(blocks, file, header.block()));
            int firstFile =
                    tablespace.files().stream().mapToInt(Datafile::number).min().orElseThrow();
            newest.merge(List.of(id, firstFile), found, (a, b) -> a.header.scn() >= b.header.scn() ? a : b);
        }
        return newest.values().stream()
                .sorted(Comparator.comparingLong(FoundSegment::objectId).thenComparingInt(FoundSegment::file))
                .toList();
    }

    long objectId() {
        return Integer.toUnsignedLong(segment.dataObjectId());
    }

    int file() {
        return header.file().number();
    }

    /** What it holds, by its header or else by its first data block. */
    SegmentSummary.Kind kind(BlockSource blocks) {
        SegmentHeader content = header.content();
        if (content.segmentType() == SegmentHeader.INDEX || content.segmentType() == SegmentHeader.LOB) {
            return content.segmentType() == SegmentHeader.INDEX ? SegmentSummary.Kind.INDEX : SegmentSummary.Kind.LOB;
        }
        if (content.bitmapped() || content.map().extents().isEmpty()) {
            return SegmentSummary.Kind.TABLE;
        }
        try {
            Datafile file = header.file();
            Block first = blocks.read(
                    file,
                    file.header().blockNumber(content.map().extents().get(0).rdba()));
            boolean index =
                    first != null && TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), first);
            return index ? SegmentSummary.Kind.INDEX : SegmentSummary.Kind.TABLE;
        } catch (DamagedBlock e) {
            return SegmentSummary.Kind.TABLE;
        }
    }
}
