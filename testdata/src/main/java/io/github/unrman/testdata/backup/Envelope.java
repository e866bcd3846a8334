package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The blocks that are a piece's own: header, directory and trailer, with their unknown fields at seeded offsets. */
final class Envelope {
    private static final int HEADER_TYPE = 0x13;
    private static final int DIRECTORY_TYPE = 0x14;
    private static final int BACKUP_PIECE = 5;

    /** Free words of a header end here, so that they fit the 512-byte blocks of an archived log piece. */
    private static final int HEADER_FIELDS_END = 508;

    private final Layout layout;
    private final SetId set;
    private final BlockFormat format;
    private final int fileBits;

    Envelope(Layout layout, SetId set) {
        this.layout = layout;
        this.set = set;
        format = set.origin().format();
        RandomGenerator random = layout.random("envelope addresses");
        fileBits = random.nextBoolean() ? 0 : List.of(1, 1023).get(random.nextInt(2));
    }

    /** A block type that no source gives a meaning. */
    static int unknownType(RandomGenerator random) {
        return random.nextInt(0x50, 0x100);
    }

    ByteBuffer newBlock(int type, int number) {
        return format.newBlock(type, (fileBits << BlockFormat.BLOCK_NUMBER_BITS) + number);
    }

    ByteBuffer header(int piece) {
        ByteBuffer block = newBlock(HEADER_TYPE, 1);
        set.origin().describeIn(block, BACKUP_PIECE);
        Origin.putTag(block, set.tag());
        RandomGenerator random = layout.random("header");
        List<Integer> free = IntStream.concat(
                        IntStream.of(40, 44, 56, 60),
                        IntStream.iterate(96, at -> at < HEADER_FIELDS_END, at -> at + Integer.BYTES))
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        block.putInt(take(free, random), set.stamp()).putInt(take(free, random), set.count());
        putSmallNumber(block, take(free, random), piece, random);
        for (int constants = random.nextInt(12); constants > 0; constants--) {
            block.putInt(take(free, random), random.nextBoolean() ? random.nextInt(4) : random.nextInt());
        }
        return finished(block);
    }

    List<ByteBuffer> directory(List<DirectoryEntry> entries) {
        RandomGenerator random = layout.random("directory");
        int first = Integer.BYTES * random.nextInt(5, 33);
        int entryBytes = Integer.BYTES * random.nextInt(14, 29);
        int perBlock = (format.size() - first - BlockFormat.TAIL_BYTES) / entryBytes;
        int count = Math.max(layout.get(Axis.DIRECTORY_BLOCKS), (entries.size() + perBlock - 1) / perBlock);
        List<ByteBuffer> blocks = IntStream.range(0, count)
                .mapToObj(index -> newBlock(DIRECTORY_TYPE, 2 + index))
                .toList();
        for (int index = 0; index < entries.size(); index++) {
            ByteBuffer entry = blocks.get(index / perBlock).slice(first + index % perBlock * entryBytes, entryBytes);
            putEntry(entry.order(format.order()), entries.get(index));
        }
        blocks.forEach(this::finished);
        return blocks;
    }

    private ByteBuffer finished(ByteBuffer block) {
        return layout.get(Axis.ENVELOPE_TAILS) ? BlockFormat.sealed(block) : BlockFormat.withChecksum(block);
    }

    /** Any block type, and half of the time one that datafiles hold. */
    static int anyType(RandomGenerator random) {
        return random.nextBoolean()
                ? random.nextInt(256)
                : List.of(0x02, 0x06, 0x0B, 0x1E, 0x20, 0x43).get(random.nextInt(6));
    }

    ByteBuffer trailer(int number, boolean endsSet) {
        if (!layout.get(Axis.TRAILING_VALID)) {
            return format.allocate();
        }
        RandomGenerator random = layout.random("trailer");
        int type = List.of(0x00, DIRECTORY_TYPE, unknownType(random)).get(random.nextInt(3));
        if (!layout.get(Axis.TRAILING_ANY_TYPE)) {
            return BlockFormat.sealed(newBlock(type, number));
        }
        ByteBuffer block = newBlock(anyType(random), number);
        if (endsSet && random.nextBoolean()) {
            block.putInt(BlockFormat.SCN_BASE, set.stamp());
        }
        return BlockFormat.sealed(block);
    }

    private void putEntry(ByteBuffer target, DirectoryEntry entry) {
        RandomGenerator random = layout.random("directory entry");
        List<Integer> free = IntStream.range(0, target.capacity() / Long.BYTES)
                .mapToObj(slot -> slot * Long.BYTES)
                .collect(Collectors.toCollection(ArrayList::new));
        for (long scn : new long[] {entry.creationScn(), entry.startScn(), entry.checkpointScn()}) {
            Scn.write(target, take(free, random), scn, entry.wideScns(), random.nextBoolean() ? 0 : random.nextInt());
        }
        putSmallNumber(target, take(free, random) + Integer.BYTES * random.nextInt(2), entry.number(), random);
        int word = 0;
        for (int value : new int[] {entry.blocks(), entry.level(), entry.checkpointTime()}) {
            word = take(free, random) + Integer.BYTES * random.nextInt(2);
            target.putInt(word, value);
        }
        if (entry.resetlogsScn() > 1 && layout.get(Axis.RESETLOGS_LISTED) && !free.isEmpty()) {
            Scn.write(target, take(free, random), entry.resetlogsScn(), entry.wideScns(), 0);
            target.putInt(word ^ Integer.BYTES, entry.resetlogsTime());
        }
    }

    /** As a u32, or as either u16 of the word. */
    private static void putSmallNumber(ByteBuffer target, int at, int value, RandomGenerator random) {
        if (random.nextBoolean()) {
            target.putInt(at, value);
        } else {
            target.putShort(at + Short.BYTES * random.nextInt(2), (short) value);
        }
    }

    static int take(List<Integer> free, RandomGenerator random) {
        return free.remove(random.nextInt(free.size()));
    }
}
