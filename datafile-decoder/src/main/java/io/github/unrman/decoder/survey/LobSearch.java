package io.github.unrman.decoder.survey;

import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.lob.LobIndexEntry;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.IndexMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.StoredSegments;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the LOB indexes in some datafiles, with no dictionary. Each set of files is searched once. */
public final class LobSearch {
    private final BlockSource blocks;
    private final int threads;
    private final Map<List<Datafile>, List<SegmentRef>> found = new HashMap<>();

    public LobSearch(BlockSource blocks, int threads) {
        this.blocks = blocks;
        this.threads = threads;
    }

    public synchronized List<SegmentRef> indexes(List<Datafile> files) {
        return found.computeIfAbsent(files, this::search);
    }

    private List<SegmentRef> search(List<Datafile> files) {
        return FoundSegment.among(Census.take(blocks, files, id -> true, threads), blocks, files).stream()
                .filter(each -> each.live() && each.kind(blocks) == SegmentSummary.Kind.INDEX)
                .map(FoundSegment::segment)
                .filter(this::isLobIndex)
                .toList();
    }

    private boolean isLobIndex(SegmentRef index) {
        try {
            return index.tablespace()
                    .parse(
                            blocks,
                            IndexMapper.firstLeaf(new StoredSegments(blocks), index, branch -> {}),
                            "a leaf",
                            leaf -> LobIndexEntry.isLobIndex(IndexBlock.read(leaf)));
        } catch (Refusal e) {
            e.throwUnless(Refusal.Kind.INPUT);
            // A LOB that needs this index is then refused as one that no index lists.
            return false;
        }
    }
}
