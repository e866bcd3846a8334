package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Maps table segments by their headers, or in a salvage by what else is left of them. It is safe for many threads. */
public final class SegmentMapper {
    private final SegmentSource source;
    private final boolean salvage;
    private final Function<List<Datafile>, Census> searcher;
    private final Map<List<Datafile>, Census> searched = new HashMap<>();

    public SegmentMapper(SegmentSource source, boolean salvage, int threads) {
        this(source, salvage, files -> Census.take(source.blocks(), files, id -> true, threads));
    }

    /** For a salvage of files that have been searched already. */
    public SegmentMapper(BlockSource blocks, Census census) {
        this(new StoredSegments(blocks), true, files -> census);
    }

    private SegmentMapper(SegmentSource source, boolean salvage, Function<List<Datafile>, Census> searcher) {
        this.source = source;
        this.salvage = salvage;
        this.searcher = searcher;
    }

    /**
     * Maps a segment.
     *
     * @param listed whether a dictionary says that the segment exists
     */
    public SegmentMap map(SegmentRef segment, boolean listed) {

        try {
            return source.map(segment, salvage);
        } catch (LostMetadata e) {
            if (!salvage) {
                throw e.refusal();
            }
            ObjectBlocks traces =
                    census(segment.tablespace()).traces().getOrDefault(segment.dataObjectId(), ObjectBlocks.empty());
            return new TraceMapper(source.blocks(), segment, traces, listed).map(String.valueOf(e.getMessage()));
        }
    }

    /** Maps a segment by its own metadata. A block that passes the test is left out where its bitmap is missing. */
    public static SegmentMap mapDespite(BlockSource blocks, SegmentRef segment, IntPredicate needsNoBitmap) {
        try {
            return HeapMapper.map(blocks, segment, false, needsNoBitmap);
        } catch (LostMetadata e) {
            throw e.refusal();
        }
    }

    private synchronized Census census(Tablespace tablespace) {
        return searched.computeIfAbsent(tablespace.files(), searcher);
    }
}
