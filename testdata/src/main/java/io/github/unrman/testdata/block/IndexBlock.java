package io.github.unrman.testdata.block;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A leaf or branch of a B-tree. Entries are added in key order. */
public final class IndexBlock implements BlockBody {
    public static final int DELETED = 0x01;
    public static final int HAS_PIECE = 0x04;

    private static final int LEAF_DIRECTORY = 36;
    private static final int BRANCH_DIRECTORY = 28;
    /** Real leaves leave this much unused before the tail. */
    private static final int UNUSED_END = 52;

    private static final int ENTRIES_PER_HOLE = 50;
    private static final int END_OF_KEY = 0xFE;

    /**
     * What all blocks of one index have in common.
     *
     * @param fixedBytes the data before each entry's key: 32 in a LOB index, 0 in an index-organized table
     */
    public record Shape(int opcode, int keyColumns, int fixedBytes) {}

    private final TransactionHeader header;
    private final Shape shape;
    private final int level;
    private final List<byte[]> entries = new ArrayList<>();
    private boolean holes;
    private int prefixForm = -1;
    private int forward;
    private int previous;

    public IndexBlock(TransactionHeader header, Shape shape, int level) {
        this.header = header;
        this.shape = shape;
        this.level = level;
    }

    /** Key columns as an index holds them. */
    public static byte[] key(byte[][] columns) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (byte[] column : columns) {
            if (column.length >= 0x80) {
                key.write(0x80 | column.length >>> 8);
            }
            key.write(column.length);
            key.writeBytes(column);
        }
        return key.toByteArray();
    }

    /** Returns the entry's slot. */
    public int addLeafEntry(int flags, int lock, byte[] body) {
        return add(ByteBuffer.allocate(2 + body.length)
                .put((byte) flags)
                .put((byte) lock)
                .put(body)
                .array());
    }

    public void addBranchEntry(int child, byte[] key) {
        ByteBuffer entry = ByteBuffer.allocate(Integer.BYTES + key.length + 1)
                .order(header.format().order());
        add(entry.putInt(child).put(key).put((byte) END_OF_KEY).array());
    }

    /** Leaves old copies of a few entries among the others, as far as they fit. */
    public void leaveHoles() {
        holes = true;
    }

    /**
     * Stores each value of the first key column once, which must be short.
     *
     * @param form 0 to 31: which of the possible orders the fields and directories take, since none was seen
     */
    public void compressPrefixes(int form) {
        prefixForm = form;
    }

    /** For a leaf, its neighbours. For a branch, its leftmost child and 0. */
    public void link(int forwardAddress, int previousAddress) {
        forward = forwardAddress;
        previous = previousAddress;
    }

    @Override
    public void fill(ByteBuffer block, long scn) {
        ByteBuffer index = block.slice(header.end(), usable()).order(block.order());
        int freeEnd = usable();
        Prefixes prefixes = prefixForm < 0 ? null : new Prefixes(entries, prefixForm);
        List<byte[]> items = prefixes == null ? entries : prefixes.items();
        int freeBegin = (level == 0 ? LEAF_DIRECTORY : BRANCH_DIRECTORY)
                + DataBlock.SLOT_BYTES * entries.size()
                + (prefixes == null ? 0 : prefixes.directoryBytes());
        int available = usable()
                - freeBegin
                - items.stream().mapToInt(item -> item.length).sum();
        int spare = holes ? available : 0;
        short[] offsets = new short[items.size()];
        for (int i = 0; i < offsets.length; i++) {
            byte[] item = items.get(i);
            if (i % ENTRIES_PER_HOLE == 1 && item.length <= spare) {
                spare -= item.length;
                freeEnd -= item.length;
                index.put(freeEnd, item);
            }
            freeEnd -= item.length;
            index.put(freeEnd, item);
            offsets[i] = (short) freeEnd;
        }
        index.position(level == 0 ? LEAF_DIRECTORY : BRANCH_DIRECTORY);
        if (prefixes == null) {
            index.asShortBuffer().put(offsets);
        } else {
            prefixes.writeDirectories(index, offsets);
        }
        index.put(0, (byte) level).put(2, (byte) shape.opcode()).put(3, (byte) shape.keyColumns());
        index.putShort(8, (short) entries.size()).putShort(10, (short) freeBegin);
        index.putShort(12, (short) freeEnd).putShort(14, (short) available);
        if (level == 0) {
            index.putShort(18, (short)
                    entries.stream().filter(entry -> (entry[0] & DELETED) != 0).count());
            index.putInt(20, forward).putInt(24, previous);
            index.put(28, (byte) shape.fixedBytes()).putShort(32, (short) usable());
        } else {
            index.putInt(16, forward).putShort(24, (short) usable());
        }
        header.write(block, scn, level == 0 ? entries : List.of());
    }

    private int add(byte[] entry) {
        entries.add(entry);
        return entries.size() - 1;
    }

    private int usable() {
        return header.room() - UNUSED_END;
    }
}
