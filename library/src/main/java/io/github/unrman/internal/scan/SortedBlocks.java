package io.github.unrman.internal.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.segment.BlockOwners;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * One split's blocks, copied and sorted by table. A worker thus needs one table's reader and encoder at a time, however
 * the extents of the tables alternate.
 */
final class SortedBlocks implements BlockVisitor {
    private static final int CHUNK_BYTES = 256 << 10;

    private final BlockOwners owners;
    private final IntPredicate wanted;
    private final List<byte[]> chunks = new ArrayList<>();
    private final SortedMap<Integer, List<Consumer<BlockVisitor>>> visits = new TreeMap<>();
    private int chunk;
    private int used;

    SortedBlocks(BlockOwners owners, IntPredicate wanted) {
        this.owners = owners;
        this.wanted = wanted;
    }

    /** For each wanted table that the split touches, one visit for each of its blocks. They last until the next call. */
    SortedMap<Integer, List<Consumer<BlockVisitor>>> read(BlockSource blocks, Split split) {
        visits.clear();
        chunk = 0;
        used = 0;
        blocks.scan(split, this);
        return visits;
    }

    @Override
    public void block(Datafile file, long number, Block block) {
        Block copy = copy(block);
        route(file, number, visitor -> visitor.block(file, number, copy));
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        route(file, number, visitor -> visitor.damaged(file, number, defect));
    }

    private void route(Datafile file, long number, Consumer<BlockVisitor> visit) {
        for (int table : owners.tablesAt(file.number(), number)) {
            if (wanted.test(table)) {
                visits.computeIfAbsent(table, first -> new ArrayList<>()).add(visit);
            }
        }
    }

    private Block copy(Block block) {
        if (used + block.size() > CHUNK_BYTES) {
            chunk++;
            used = 0;
        }
        if (chunk == chunks.size()) {
            chunks.add(new byte[CHUNK_BYTES]);
        }
        Block copy = new Block(chunks.get(chunk), used, block.size(), block.bigEndian());
        System.arraycopy(block.data(), block.offset(), copy.data(), used, block.size());
        used += block.size();
        return copy;
    }
}
