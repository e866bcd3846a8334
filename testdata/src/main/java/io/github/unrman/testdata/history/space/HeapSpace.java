package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.TransactionHeader;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Page;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The segment of a table or cluster. Its data blocks are counted from 0 in the order of the extent map. */
public abstract sealed class HeapSpace permits BitmapSpace, FreelistSpace {
    static final int HIGH_MARK = 48;
    static final int BLOCKS_BELOW = 28;
    static final int EXTENT_BLOCKS = 8;
    private static final int MARK_BYTES = 32;

    final FileSpace files;
    final Block header;
    private final List<Block> formatted = new ArrayList<>();

    HeapSpace(FileSpace files, Block header) {
        this.files = files;
        this.header = header;
    }

    public static HeapSpace open(FileSpace files, int headerAddress) {
        HeapSpace space = withoutBlocks(files, headerAddress);
        space.belowMark().stream().filter(space::isFormatted).forEach(at -> space.formatted.add(files.block(at)));
        return space;
    }

    /** One whose bitmaps are not read, and that lists no {@link #blocks}. */
    public static HeapSpace withoutBlocks(FileSpace files, int headerAddress) {
        Block header = files.block(headerAddress);
        return header.bytes().u8(0) == BlockType.ASSM_HEADER
                ? new BitmapSpace(files, header)
                : new FreelistSpace(files, header);
    }

    public FileSpace files() {
        return files;
    }

    public Block header() {
        return header;
    }

    public int dataObjectId() {
        return map().dataObjectId();
    }

    public List<Run> extents() {
        return map().extents();
    }

    /** The blocks that may hold rows, in the order that they became so. */
    public List<Block> blocks() {
        return Collections.unmodifiableList(formatted);
    }

    public Target target(Block dataBlock) {
        return new Target(dataBlock, Target.DATA, dataObjectId());
    }

    /** Formats at least one more block. */
    public abstract void grow(Journal journal, SplittableRandom random);

    /** Formats what is left below the high-water mark, as a direct load does first. */
    public abstract void formatBelowMark(Journal journal);

    /** The first-level bitmap of a block, or 0. */
    public abstract int bitmapOf(int address);

    /** A block above the high-water mark, for a direct load. */
    public Block aboveMark(Journal journal, int index) {
        while (dataBlocks().size() <= used() + index) {
            extend(journal);
        }
        return files.block(dataBlocks().get(used() + index));
    }

    /** Moves the marks over this many loaded blocks. */
    public void publish(Journal journal, int count) {
        List<Integer> loaded = dataBlocks().subList(used(), used() + count);
        coverLoaded(journal, loaded);
        loaded.forEach(address -> formatted.add(files.block(address)));
    }

    /** Keeps the first extent, empty and under a new data object id. */
    public void truncate(Journal journal, int newDataObjectId) {
        List<Run> extents = extents();
        formatted.clear();
        restart(journal, newDataObjectId);
        extents.subList(1, extents.size()).forEach(extent -> files.release(journal, extent));
    }

    /** Gives all extents back, and leaves their blocks as they are. */
    public void drop(Journal journal) {
        for (Run extent : extents()) {
            int unlisted = extent.address() == header.address() + 1 ? 1 : 0;
            files.release(journal, new Run(extent.address() - unlisted, extent.blocks() + unlisted));
        }
    }

    abstract boolean isFormatted(int address);

    abstract int firstDataBlock(int extent);

    abstract void addExtent(Journal journal, Run extent, List<Run> all);

    abstract void coverLoaded(Journal journal, List<Integer> addresses);

    abstract void restart(Journal journal, int newDataObjectId);

    ExtentMap map() {
        return new ExtentMap(header.bytes());
    }

    Target headerTarget() {
        return new Target(header, Target.SEGMENT_HEADER, dataObjectId());
    }

    /** How many data blocks are below the high-water mark. */
    int used() {
        return header.bytes().u32(HIGH_MARK + BLOCKS_BELOW);
    }

    List<Integer> belowMark() {
        return dataBlocks().subList(0, used());
    }

    List<Integer> dataBlocks() {
        List<Integer> addresses = new ArrayList<>();
        List<Run> extents = extents();
        for (int i = 0; i < extents.size(); i++) {
            IntStream.range(firstDataBlock(i), extents.get(i).end()).forEach(addresses::add);
        }
        return addresses;
    }

    int extentOf(int address) {
        List<Run> extents = extents();
        return IntStream.range(0, extents.size())
                .filter(i -> extents.get(i).contains(address))
                .findFirst()
                .orElseThrow();
    }

    /** A high-water mark with this many data blocks below it. It may point one block past its extent. */
    byte[] mark(Dialect dialect, int below) {
        int last = dataBlocks().get(Math.max(0, below - 1));
        int above = below == 0 ? last : last + 1;
        int index = extentOf(last);
        Run extent = extents().get(index);
        Bytes mark = dialect.field(MARK_BYTES);
        return mark.u32(0, index, above - extent.address(), extent.blocks(), above, 0, index, 0, below)
                .array();
    }

    /** The first field of the change that formats a segment header. */
    byte[] creation(Dialect dialect, int id, Run first) {
        Bytes field = dialect.field(68).u32(0, files.number(), 0x88, EXTENT_BLOCKS, 128, 1, 0x7FFFFFFD);
        return field.u32(28, id, 4, first.blocks(), 0, first.address())
                .u32(64, 2)
                .array();
    }

    private void extend(Journal journal) {
        if (map().full()) {
            throw new Busy("the segment has its most extents");
        }
        Run extent = files.allocate(journal, EXTENT_BLOCKS);
        addExtent(
                journal,
                extent,
                Stream.concat(extents().stream(), Stream.of(extent)).toList());
    }

    /** Formats a block for rows. */
    void format(Journal journal, int address) {
        format(journal, address, TransactionHeader.TABLE);
        formatted.add(files.block(address));
    }

    /** Formats a data block of some kind. */
    public void format(Journal journal, int address, int kind) {
        Block block = files.block(address);
        int id = dataObjectId();
        int bitmap = bitmapOf(address);
        long scn = journal.clock().scn();
        Dialect dialect = journal.dialect();
        Bytes shape =
                dialect.field(20).u32(0, id).u8(4, kind).u8(5, 0x80).u16(6, 2).u32(12, bitmap);
        byte[] cleanoutScn = dialect.field(16).scn(0, scn).array();
        Consumer<Bytes> effect = bytes -> {
            Page.format(bytes, id, bitmap, 2, scn);
            bytes.u8(20, kind);
        };
        journal.log(target(block)
                .change(13, bitmap == 0 ? 5 : 21, effect, shape.array(), cleanoutScn)
                .formatting(BlockType.DATA));
    }
}
