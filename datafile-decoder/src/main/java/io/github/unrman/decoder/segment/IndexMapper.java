package io.github.unrman.decoder.segment;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.Extent;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out an index segment's claims: the leaves that are linked from its first. Others keep stale entries. */
public final class IndexMapper {
    private final BlockSource blocks;
    private final Segment segment;
    private final ExtentList list;
    private final BlockSet leaves = new BlockSet();
    private final List<String> losses = new ArrayList<>();

    private IndexMapper(BlockSource blocks, Segment segment) {
        this.blocks = blocks;
        this.segment = segment;
        list = ExtentList.read(blocks, segment);
    }

    /**
     * Maps a segment.
     *
     * @param asStored goes on past links that changed during the backup
     * @param salvage goes on past damage too
     */
    public static SegmentMap map(BlockSource blocks, Segment segment, boolean asStored, boolean salvage, int threads) {
        IndexMapper mapper = new IndexMapper(blocks, segment);
        LeafLinks links = new LeafLinks(blocks, segment, mapper.extents(), threads);
        mapper.follow(links);
        if (!mapper.losses.isEmpty() && !salvage && !(asStored && links.inFlux())) {
            throw links.inFlux()
                    ? Refusal.unsettled(mapper.losses.get(0) + ", and it changed during the backup. Use --as-stored"
                            + " to take the rows as the blocks hold them")
                    : Refusal.input(mapper.losses.get(0) + ". Add the missing piece or a good copy, or use --salvage");
        }
        return new SegmentMap(
                segment,
                Claim.on(mapper.leaves, segment.tablespace()),
                mapper.list.scn(),
                new BlockSet(),
                List.copyOf(mapper.losses));
    }

    /** The address of the root, which is the first block after the segment's own metadata. */
    public static int rootOf(Segment segment, ExtentList list) {
        return list.header().bitmapped()
                ? segment.headerRdba() + 1
                : list.extents().get(0).rdba();
    }

    private List<BlockRange> extents() {
        BlockSet all = new BlockSet();
        for (Extent extent : list.extents()) {
            Datafile file = segment.tablespace().find(extent.rdba());
            if (file != null) {
                all.add(new BlockRange(file.number(), file.header().blockNumber(extent.rdba()), extent.blocks()));
            }
        }
        return all.ranges();
    }

    /** The address of the leaf with the lowest keys. */
    public static int firstLeaf(BlockSource blocks, Segment segment) {
        return new IndexMapper(blocks, segment).firstLeaf();
    }

    private int firstLeaf() {
        int rdba = rootOf(segment, list);
        for (int above = Integer.MAX_VALUE; ; ) {
            int limit = above;
            IndexBlock block = segment.tablespace().parse(blocks, rdba, "an index block", stored -> {
                MalformedBlock.require(
                        TransactionHeader.isOf(TransactionHeader.INDEX, segment.dataObjectId(), stored),
                        "it is not of this index, by its type or object",
                        CacheHeader.type(stored));
                IndexBlock read = IndexBlock.read(stored);
                MalformedBlock.require(read.level() < limit, "it is not below its parent", read.level());
                return read;
            });
            if (block.level() <= 1) {
                return block.level() == 0 ? rdba : block.leftmostChild();
            }
            above = block.level();
            rdba = block.leftmostChild();
        }
    }

    private void follow(LeafLinks links) {
        Map<Integer, Integer> successors = null;
        for (int rdba = firstLeaf(), previous = 0; rdba != 0; ) {
            int leaf = links.find(rdba);
            if (leaf < 0 || links.previous(leaf) != previous) {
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
