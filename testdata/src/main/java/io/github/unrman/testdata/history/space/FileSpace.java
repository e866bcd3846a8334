package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.CachedFile;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.storage.Datafile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** The files of a tablespace, handing out extents by their space bitmaps and growing when those run out. */
public final class FileSpace {
    private static final int HEADER_BLOCK = 2;
    private static final int BITMAP_BLOCK = 3;
    private static final int UNIT = 24;
    private static final int FIRST_COVERED = 24;
    private static final int BITS = 56;

    private final List<CachedFile> files;
    private int allocations;
    private int full;

    public FileSpace(List<CachedFile> files) {
        this.files = new ArrayList<>(files);
    }

    /** The files so far count as full from now on. */
    public void add(CachedFile file) {
        full = files.size();
        files.add(file);
    }

    public List<CachedFile> files() {
        return files;
    }

    public int number() {
        return files.get(0).datafile().tablespaceNumber();
    }

    public Block block(int address) {
        for (CachedFile file : files) {
            Datafile datafile = file.datafile();
            if (datafile.bigfile() || datafile.relativeNumber() == address >>> 22) {
                return file.block(address - datafile.address(0));
            }
        }
        throw new IllegalArgumentException("no file holds address " + Integer.toHexString(address));
    }

    /** The first free run, which may still hold the blocks of a segment that gave it up. */
    public Run allocate(Journal journal, int blocks) {
        CachedFile file = files.get(full + allocations++ % (files.size() - full));
        Bytes bitmap = file.block(BITMAP_BLOCK).bytes();
        int unit = file.block(HEADER_BLOCK).bytes().u32(UNIT);
        BitSet taken = BitSet.valueOf(bitmap.range(BITS, bitmap.length() - 256));
        int bit = taken.nextClearBit(0);
        while (!taken.get(bit, bit + blocks / unit).isEmpty()) {
            bit++;
        }
        int first = bitmap.u32(FIRST_COVERED) + bit * unit;
        if (first + blocks > file.sizeAt(Long.MAX_VALUE)) {
            grow(journal, file, first + blocks + 2 * unit);
        }
        mark(journal, file, first, blocks, true);
        return new Run(file.datafile().address(first), blocks);
    }

    void release(Journal journal, Run extent) {
        Block first = block(extent.address());
        mark(journal, first.file(), first.number(), extent.blocks(), false);
    }

    private static void grow(Journal journal, CachedFile file, int size) {
        int added = size - file.sizeAt(Long.MAX_VALUE);
        Consumer<Bytes> effect = b -> b.u32(28, size).u32(48, size - 1).u32(56, b.u32(56) + added / b.u32(UNIT));
        journal.log(header(file).change(22, 2, effect, journal.dialect().words(0, size, added)));
        file.grow(journal.clock().scn(), size);
    }

    private static void mark(Journal journal, CachedFile file, int first, int blocks, boolean taken) {
        Target bitmap = new Target(file.block(BITMAP_BLOCK), Target.SPACE_BITMAP, Target.NO_OBJECT);
        int unit = file.block(HEADER_BLOCK).bytes().u32(UNIT);
        int firstBit = (first - bitmap.block().bytes().u32(FIRST_COVERED)) / unit;
        int bits = blocks / unit;
        int freed = taken ? -bits : bits;
        Dialect dialect = journal.dialect();
        journal.log(header(file).change(22, 2, b -> b.u32(56, b.u32(56) + freed), dialect.words(1, first, blocks)));
        Consumer<Bytes> flip = b -> {
            for (int bit = firstBit; bit < firstBit + bits; bit++) {
                b.u8(BITS + bit / 8, b.u8(BITS + bit / 8) ^ (1 << (bit % 8)));
            }
            b.u32(32, BitSet.valueOf(b.range(BITS, b.length() - 256)).nextClearBit(0), b.u32(36) + freed);
        };
        journal.log(bitmap.change(22, 5, flip, dialect.words(firstBit, bits, taken ? 1 : 0)));
    }

    private static Target header(CachedFile file) {
        return new Target(file.block(HEADER_BLOCK), Target.SPACE_HEADER, Target.NO_OBJECT);
    }
}
