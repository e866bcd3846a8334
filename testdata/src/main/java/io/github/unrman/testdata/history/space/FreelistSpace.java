package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** A segment with manual space management: every block below its one mark is formatted. */
final class FreelistSpace extends HeapSpace {
    private static final int MOVE_MARK = 1;

    FreelistSpace(FileSpace files, Block header) {
        super(files, header);
    }

    @Override
    public void grow(Journal journal, SplittableRandom random) {
        aboveMark(journal, 0);
        List<Integer> all = dataBlocks();
        List<Integer> added = all.subList(used(), Math.min(all.size(), used() + random.nextInt(1, 4)));
        for (int address : added) {
            format(journal, address);
            journal.log(target(files.block(address))
                    .change(13, 6, b -> {}, journal.dialect().words(1, 0, 0)));
        }
        coverLoaded(journal, added);
    }

    @Override
    public void formatBelowMark(Journal journal) {}

    @Override
    public int bitmapOf(int address) {
        return 0;
    }

    @Override
    boolean isFormatted(int address) {
        return true;
    }

    @Override
    int firstDataBlock(int extent) {
        return extents().get(extent).address();
    }

    @Override
    void addExtent(Journal journal, Run extent, List<Run> all) {
        byte[] field = ExtentMap.addition(journal.dialect(), extent, all.size() - 1);
        journal.log(headerTarget().change(14, 4, b -> new ExtentMap(b).setExtents(all), field));
    }

    /** Of 13.7 only other uses have been seen, so its field here has their size and no more. */
    @Override
    void coverLoaded(Journal journal, List<Integer> addresses) {
        byte[] mark = mark(journal.dialect(), used() + addresses.size());
        byte[] field = journal.dialect().words(MOVE_MARK, addresses.size(), 0, 0, 0, 0, 0, 0);
        journal.log(headerTarget().change(13, 7, b -> b.put(HIGH_MARK, mark), field));
    }

    @Override
    void restart(Journal journal, int newDataObjectId) {
        List<Run> first = List.of(extents().get(0));
        byte[] mark = mark(journal.dialect(), 0);
        Consumer<Bytes> effect = b -> {
            ExtentMap map = new ExtentMap(b.put(HIGH_MARK, mark));
            map.setExtents(first);
            map.setDataObjectId(newDataObjectId);
        };
        byte[] field = creation(journal.dialect(), newDataObjectId, new Run(header.address(), EXTENT_BLOCKS));
        Target target = new Target(header, Target.SEGMENT_HEADER, newDataObjectId);
        journal.log(target.change(13, 1, effect, field).formatting(BlockType.MSSM_HEADER));
    }
}
