package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Works out an index segment's claims: the leaves that are linked from its first. Others keep stale entries. */
public final class IndexMapper {
    private final SegmentSource source;
    private final SegmentRef segment;
    private final IndexSpace space;
    private final BlockSet leaves = new BlockSet();
    private final List<String> losses = new ArrayList<>();

    private IndexMapper(SegmentSource source, SegmentRef segment) {
        this.source = source;
        this.segment = segment;
        space = source.indexSpace(segment);
    }

    /**
     * Maps a segment.
     *
     * @param asStored goes on past links that changed during the backup
     * @param salvage goes on past damage too
     */
    public static SegmentMap map(
            SegmentSource source, SegmentRef segment, boolean asStored, boolean salvage, int threads) {
        IndexMapper mapper = new IndexMapper(source, segment);
        LeafLinks links =
                new LeafLinks(source.blocks(), segment, mapper.space.blocks().ranges(), threads);
        mapper.follow(links);
        if (!mapper.losses.isEmpty() && !salvage && !(asStored && links.inFlux())) {
            throw links.inFlux()
                    ? Refusal.unsettled(mapper.losses.get(0) + ", and it changed during the backup")
                    : Refusal.of(Reason.DAMAGED, mapper.losses.get(0), Remedy.ADD_GOOD_COPY, Remedy.SALVAGE);
        }
        return new SegmentMap(
                segment,
                ClaimedRange.on(mapper.leaves, segment.tablespace()),
                mapper.space.scn(),
                new BlockSet(),
                List.copyOf(mapper.losses));
    }

    /** The address of the root, which is the first block after the segment's own metadata. */
    public static int rootOf(SegmentRef segment, ExtentList list) {
        return list.header().bitmapped()
                ? segment.headerRdba() + 1
                : list.extents().get(0).rdba();
    }

    /**
     * Whether a leaf's link back fits its place in the chain. Recovery does not update that link, so it may then name
     * any earlier leaf.
     *
     * @param earlier tells the leaves so far
     */
    public static boolean linksBack(SegmentSource source, int link, int previous, IntPredicate earlier) {
        return link == previous || (!source.hasWholeIndexes() && earlier.test(link));
    }

    /** The address of the leaf with the lowest keys. The listener takes each block on the way there. */
    public static int firstLeaf(SegmentSource source, SegmentRef segment, Consumer<Block> passed) {
        IndexMapper mapper = new IndexMapper(source, segment);
        return mapper.firstLeaf(
                () -> new LeafLinks(
                        source.blocks(), segment, mapper.space.blocks().ranges(), 1),
                passed);
    }

    private int firstLeaf(Supplier<LeafLinks> links, Consumer<Block> passed) {
        int rdba = space.root();
        for (int above = Integer.MAX_VALUE; ; ) {
            int limit = above;
            Optional<IndexBlock> found = segment.tablespace().parse(source.blocks(), rdba, "an index block", stored -> {
                passed.accept(stored);
                Expect.that(
                        TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), stored),
                        "it is not of this index, by its type or object",
                        CacheHeader.type(stored));
                if (!source.hasWholeIndexes() && IndexBlock.isBare(stored)) {
                    return Optional.empty();
                }
                IndexBlock read = IndexBlock.read(stored);
                Expect.that(read.level() < limit, "it is not below its parent", read.level());
                return Optional.of(read);
            });
            if (found.isEmpty()) {
                // Recovery does not write branches, so below a new one the leaves themselves must tell.
                return links.get().first();
            }
            IndexBlock block = found.get();
            if (block.level() == 0
                    && (block.previousLeaf() != 0 || (block.entryCount() == 0 && block.nextLeaf() != 0))
                    && !source.hasWholeIndexes()) {
                // The first leaf was emptied, and may be unlinked or linked in elsewhere.
                return links.get().first();
            }
            if (block.level() <= (source.hasWholeIndexes() ? 1 : 0)) {
                return block.level() == 0 ? rdba : block.leftmostChild();
            }
            above = block.level();
            rdba = block.leftmostChild();
        }
    }

    private void follow(LeafLinks links) {
        Map<Integer, Integer> successors = null;
        for (int rdba = firstLeaf(() -> links, block -> {}), previous = 0; rdba != 0; ) {
            int leaf = links.find(rdba);
            if (leaf < 0 || !linksBack(source, links.previous(leaf), previous, this::isClaimed)) {
                losses.add("the chain of index leaves breaks at " + describe(rdba));
            }
            if (leaf < 0) {
                successors = successors == null ? links.successors() : successors;
                leaf = successors.getOrDefault(rdba, -1);
            }
            if (leaf < 0 || !claim(links.rdba(leaf))) {
                losses.add("the leaves after " + describe(rdba) + " cannot be found");
                return;
            }
            previous = links.rdba(leaf);
            rdba = links.next(leaf);
        }
    }

    private boolean isClaimed(int rdba) {
        Datafile file = segment.tablespace().find(rdba);
        return file != null && leaves.contains(file.number(), file.header().blockNumber(rdba));
    }

    private boolean claim(int rdba) {
        Datafile file = segment.tablespace().fileOf(rdba);
        return leaves.add(file.number(), file.header().blockNumber(rdba));
    }

    private String describe(int rdba) {
        Datafile file = segment.tablespace().find(rdba);
        return file == null
                ? segment.tablespace().absence(rdba)
                : file.describe(file.header().blockNumber(rdba));
    }
}
