package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A segment with automatic space management. The high mark moves an extent at a time, blocks below it are formatted
 * a few at a time in any order, and the low mark follows.
 */
final class BitmapSpace extends HeapSpace {
    private static final int LOW_MARK = 92;
    private static final int LOW_BITMAP = 124;
    private static final int HIGH_BITMAP = 128;
    private static final int LAST_SECOND_LEVEL = 228;
    private static final int LAST_FIRST_LEVEL = 236;
    private static final int CHILD_COUNT = 80;
    private static final int CHILDREN = 116;
    private static final int SHARED_BLOCKS = 16;
    private static final int MOVE_HIGH = 2;
    private static final int MOVE_LOW = 3;
    private static final int MOVE_BOTH = 4;

    BitmapSpace(FileSpace files, Block header) {
        super(files, header);
    }

    @Override
    public void grow(Journal journal, SplittableRandom random) {
        if (unformatted().isEmpty()) {
            int first = aboveMark(journal, 0).address();
            moveMarks(
                    journal, MOVE_HIGH, used() + extents().get(extentOf(first)).end() - first);
        }
        List<Integer> unformatted = unformatted();
        int first = unformatted.get(random.nextInt(unformatted.size()));
        int most = Math.min(random.nextInt(1, 6), extents().get(extentOf(first)).end() - first);
        int count = (int) IntStream.range(first, first + most)
                .takeWhile(unformatted::contains)
                .count();
        format(journal, new Run(first, count));
    }

    @Override
    public void formatBelowMark(Journal journal) {
        unformatted().forEach(address -> format(journal, new Run(address, 1)));
    }

    @Override
    public int bitmapOf(int address) {
        return header.bytes().u32(auxiliary(extentOf(address)));
    }

    @Override
    boolean isFormatted(int address) {
        FirstLevel bitmap = new FirstLevel(files.block(bitmapOf(address)).bytes());
        return bitmap.state(bitmap.indexOf(address)) != FirstLevel.UNFORMATTED;
    }

    @Override
    int firstDataBlock(int extent) {
        return header.bytes().u32(auxiliary(extent) + 4);
    }

    @Override
    void addExtent(Journal journal, Run extent, List<Run> all) {
        Dialect dialect = journal.dialect();
        int last = header.bytes().u32(LAST_FIRST_LEVEL);
        boolean shared = new FirstLevel(files.block(last).bytes()).blocks() < SHARED_BLOCKS;
        if (shared) {
            byte[] range = dialect.words(8, extent.address(), extent.blocks());
            journal.log(firstLevel(last).change(13, 22, b -> new FirstLevel(b).addRange(extent), range));
        } else {
            int place = secondLevel().block().bytes().u32(CHILD_COUNT);
            formatFirstLevel(journal, extent, place, 1);
            byte[] child = dialect.words(2, extent.address(), 1, place);
            journal.log(secondLevel().change(13, 24, b -> setLastChild(b, place, extent.address()), child));
        }
        int bitmap = shared ? last : extent.address();
        int auxiliary = auxiliary(all.size() - 1);
        Consumer<Bytes> effect = b -> {
            new ExtentMap(b).setExtents(all);
            b.u32(auxiliary, bitmap, extent.address() + (shared ? 0 : 1)).u32(LAST_FIRST_LEVEL, bitmap);
        };
        journal.log(headerTarget().change(14, 4, effect, ExtentMap.addition(dialect, extent, all.size() - 1)));
    }

    @Override
    void coverLoaded(Journal journal, List<Integer> addresses) {
        addresses.forEach(address -> journal.log(setState(journal, new Run(address, 1), FirstLevel.FULL)));
        moveMarks(journal, MOVE_BOTH, used() + addresses.size());
    }

    @Override
    void restart(Journal journal, int id) {
        Dialect dialect = journal.dialect();
        Run first = extents().get(0);
        byte[] mark = mark(dialect, 0);
        int segmentHeader = header.address();
        Consumer<Bytes> emptyHeader = b -> {
            ExtentMap map = new ExtentMap(b.put(HIGH_MARK, mark).put(LOW_MARK, mark));
            map.setExtents(List.of(first));
            map.setDataObjectId(id);
            b.u32(LOW_BITMAP, first.address(), first.address()).u32(LAST_FIRST_LEVEL, first.address());
        };
        byte[] one = dialect.words(1);
        journal.log(new Target(header, Target.SEGMENT_HEADER, id)
                .change(
                        13,
                        17,
                        emptyHeader,
                        creation(dialect, id, first),
                        dialect.words(1, 1, 0, 0),
                        dialect.words(0),
                        one)
                .formatting(BlockType.ASSM_HEADER));
        Consumer<Bytes> oneChild =
                b -> setLastChild(b.zero(CHILDREN, b.length()).u32(104, id), 0, first.address());
        byte[] parentAndChild = dialect.words(segmentHeader, 1, first.address(), 1);
        journal.log(secondLevel()
                .change(13, 19, oneChild, parentAndChild, dialect.words(0), dialect.words(id), one)
                .formatting(BlockType.LEVEL_2));
        formatFirstLevel(journal, first, 0, segmentHeader + 1 - first.address());
        moveMarks(journal, MOVE_BOTH, 0);
    }

    private List<Integer> unformatted() {
        List<Integer> below = belowMark();
        return below.subList(header.bytes().u32(LOW_MARK + BLOCKS_BELOW), below.size()).stream()
                .filter(address -> !isFormatted(address))
                .toList();
    }

    private void format(Journal journal, Run run) {
        IntStream.range(run.address(), run.end()).forEach(address -> format(journal, address));
        Dialect dialect = journal.dialect();
        journal.log(
                setState(journal, run, FirstLevel.EMPTY),
                secondLevel().change(13, 24, b -> {}, dialect.words(1, 0, 7, 1), dialect.words(4, 0, 1)));
        if (unformatted().isEmpty()) {
            moveMarks(journal, MOVE_LOW, used());
        }
    }

    private Vector setState(Journal journal, Run run, int state) {
        Target bitmap = firstLevel(bitmapOf(run.address()));
        int index = new FirstLevel(bitmap.block().bytes()).indexOf(run.address());
        Dialect dialect = journal.dialect();
        byte[] change = dialect.field(16)
                .u8(0, 4)
                .u32(4, run.blocks(), state == FirstLevel.EMPTY ? 7 : state, index)
                .array();
        byte[] time =
                dialect.words(0x10011, journal.clock().unixTime(journal.clock().scn()));
        return bitmap.change(13, 22, b -> new FirstLevel(b).set(index, run.blocks(), state), change, time);
    }

    private void moveMarks(Journal journal, int which, int below) {
        byte[] mark = mark(journal.dialect(), below);
        int bitmap = bitmapOf(dataBlocks().get(Math.max(0, below - 1)));
        Bytes field = journal.dialect().field(80).u32(0, which);
        Consumer<Bytes> effect = b -> {};
        if (which != MOVE_LOW) {
            field.put(4, mark).u32(72, bitmap, secondLevel().block().address());
            effect = effect.andThen(b -> b.put(HIGH_MARK, mark).u32(HIGH_BITMAP, bitmap));
        }
        if (which != MOVE_HIGH) {
            field.put(36, mark).u32(68, bitmap);
            effect = effect.andThen(b -> b.put(LOW_MARK, mark).u32(LOW_BITMAP, bitmap));
        }
        List<Vector> vectors = new ArrayList<>(List.of(headerTarget().change(13, 28, effect, field.array())));
        if (which != MOVE_LOW) {
            byte[] copy = journal.dialect().field(36).u32(0, 0x20).put(4, mark).array();
            vectors.add(firstLevel(bitmap).change(13, 22, b -> new FirstLevel(b).setMark(mark), copy));
        }
        journal.log(vectors);
    }

    private void formatFirstLevel(Journal journal, Run extent, int place, int metadata) {
        Dialect dialect = journal.dialect();
        int id = dataObjectId();
        int parent = secondLevel().block().address();
        Bytes shape = dialect.field(56).u32(0, extent.address(), extent.blocks(), 2, parent, place, metadata);
        shape.u32(28, metadata, extent.blocks(), extent.address() + metadata);
        Consumer<Bytes> effect = b -> new FirstLevel(b).format(id, parent, place, extent, metadata);
        byte[] zero = dialect.words(0);
        journal.log(firstLevel(extent.address())
                .change(13, 18, effect, shape.array(), zero, zero, dialect.words(id), dialect.words(0, 0), zero)
                .formatting(BlockType.LEVEL_1));
    }

    private static void setLastChild(Bytes secondLevel, int place, int address) {
        int at = CHILDREN + 8 * place;
        secondLevel
                .u32(CHILD_COUNT, place + 1, place + 1)
                .u32(at, address)
                .u16(at + 4, 5)
                .u16(at + 6, 1);
    }

    private Target firstLevel(int address) {
        return new Target(files.block(address), Target.LEVEL_1, dataObjectId());
    }

    private Target secondLevel() {
        return new Target(files.block(header.bytes().u32(LAST_SECOND_LEVEL)), Target.LEVEL_2, dataObjectId());
    }

    private int auxiliary(int extent) {
        return map().end() + 8 * extent;
    }
}
