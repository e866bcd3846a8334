package io.github.unrman.decoder.survey;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.segment.Allocation;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A segment that a search of the blocks came upon.
 *
 * @param file the one with its header, or with its first block
 * @param header null if only table blocks are left of it
 * @param live false if its header is gone or its space has been given back, as after a purge or a truncation
 */
record FoundSegment(SegmentRef segment, Datafile file, Census.@Nullable Header header, boolean live) {
    /** One for each object in each tablespace. Where an object has several headers, the newest counts. */
    static List<FoundSegment> among(Census census, BlockSource blocks, List<Datafile> files) {
        Map<Integer, Datafile> byNumber = files.stream().collect(Collectors.toMap(Datafile::number, file -> file));
        Map<Datafile, Tablespace> tablespaces = new HashMap<>();
        Function<Datafile, Tablespace> tablespaceOf =
                file -> tablespaces.computeIfAbsent(file, key -> Tablespace.presumed(file, files));
        Map<List<Long>, FoundSegment> found = new HashMap<>();
        List<Census.Header> oldestFirst = new ArrayList<>(census.headers());
        oldestFirst.sort(Comparator.comparingLong(Census.Header::scn));
        for (Census.Header header : oldestFirst) {
            Datafile file = header.file();
            SegmentRef segment = new SegmentRef(
                    tablespaceOf.apply(file),
                    file.header().rdba(header.block()),
                    header.content().dataObjectId());
            FoundSegment whole =
                    new FoundSegment(segment, file, header, !Allocation.isFree(blocks, file, header.block()));
            found.put(whole.key(), whole);
        }
        census.traces().forEach((id, traces) -> {
            for (BlockRange range : traces.tableBlocks().ranges()) {
                Datafile file = Objects.requireNonNull(byNumber.get(range.file()));
                FoundSegment headless =
                        new FoundSegment(new SegmentRef(tablespaceOf.apply(file), 0, id), file, null, false);
                found.putIfAbsent(headless.key(), headless);
            }
        });
        return found.values().stream()
                .sorted(Comparator.comparingLong(FoundSegment::objectId).thenComparingInt(each -> each.file.number()))
                .toList();
    }

    long objectId() {
        return Integer.toUnsignedLong(segment.dataObjectId());
    }

    /** What it holds, by its header or else by its first data block. */
    SegmentSummary.Kind kind(BlockSource blocks) {
        if (header == null) {
            return SegmentSummary.Kind.TABLE;
        }
        SegmentHeader content = header.content();
        if (content.segmentType() == SegmentHeader.INDEX || content.segmentType() == SegmentHeader.LOB) {
            return content.segmentType() == SegmentHeader.INDEX ? SegmentSummary.Kind.INDEX : SegmentSummary.Kind.LOB;
        }
        if (content.bitmapped() || content.map().extents().isEmpty()) {
            return SegmentSummary.Kind.TABLE;
        }
        Block first = blocks.readIfSound(file, content.map().extents().get(0).rdba());
        boolean index = first != null && TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), first);
        return index ? SegmentSummary.Kind.INDEX : SegmentSummary.Kind.TABLE;
    }

    private List<Long> key() {
        return List.of(
                objectId(),
                segment.tablespace().files().stream()
                        .mapToLong(Datafile::number)
                        .min()
                        .orElseThrow());
    }
}
