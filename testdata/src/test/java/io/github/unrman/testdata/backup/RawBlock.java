package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A block as the published layout describes it, read without the writer's own code. */
record RawBlock(ByteBuffer bytes) {
    static final int SIZE = 8192;

    static List<RawBlock> split(byte[] data, int size, ByteOrder order) {
        if (data.length % size != 0) {
            throw new AssertionError(data.length + " bytes are not whole blocks of " + size);
        }
        return IntStream.range(0, data.length / size)
                .mapToObj(index -> new RawBlock(
                        ByteBuffer.wrap(data, index * size, size).slice().order(order)))
                .toList();
    }

    static List<RawBlock> in(Path file) throws IOException {
        return split(Files.readAllBytes(file), SIZE, ByteOrder.LITTLE_ENDIAN);
    }

    /** The datafile blocks of uncompressed pieces, in order. */
    static List<RawBlock> storedIn(List<Path> pieces) throws IOException {
        List<RawBlock> blocks = new ArrayList<>();
        for (Path piece : pieces) {
            in(piece).stream().filter(RawBlock::isOfDatafile).forEach(blocks::add);
        }
        return blocks;
    }

    /** What a backup of the datafile should store: its used blocks, the header last. */
    static List<RawBlock> expectedOf(Path datafile) throws IOException {
        List<RawBlock> blocks = new ArrayList<>(storedIn(List.of(datafile)));
        blocks.add(blocks.remove(0));
        return blocks;
    }

    boolean isOfDatafile() {
        return type() > 0 && type() < 0x50 && (type() < 0x13 || type() > 0x15);
    }

    int type() {
        return bytes.get(0) & 0xFF;
    }

    int topBits() {
        return bytes.getInt(4) >>> 22;
    }

    int number() {
        return bytes.getInt(4) & 0x3FFFFF;
    }

    long scn() {
        return Integer.toUnsignedLong(bytes.getInt(8));
    }

    ByteBuffer body() {
        return bytes.slice(20, bytes.capacity() - 20);
    }

    boolean sumsToZero() {
        return IntStream.range(0, bytes.capacity() / 2)
                        .map(word -> bytes.getChar(2 * word))
                        .reduce(0, (left, right) -> left ^ right)
                == 0;
    }

    boolean isValid() {
        int tail = (bytes.getInt(8) << 16) | (type() << 8) | (bytes.get(14) & 0xFF);
        return sumsToZero() && bytes.getInt(bytes.capacity() - 4) == tail;
    }

    /** The offsets, multiples of 4, at which a value stands. */
    List<Integer> offsetsOf(int value) {
        return IntStream.iterate(20, at -> at < bytes.capacity() - 4, at -> at + 4)
                .filter(at -> bytes.getInt(at) == value)
                .boxed()
                .toList();
    }

    /** A layout in which what the sources state holds, so that blocks can be picked out by their types. */
    static Layout asStated(Layout layout) {
        return layout.with(Axis.HEADER_PLACE, HeaderPlace.LAST)
                .with(Axis.HEADER_NUMBER, 1)
                .with(Axis.ENVELOPE_TAILS, true)
                .with(Axis.EMPTY_BITMAPS, true)
                .with(Axis.TRAILING_ANY_TYPE, false)
                .with(Axis.SPFILE_BLOCKS, SpfileBlocks.UNKNOWN_TYPE);
    }
}
