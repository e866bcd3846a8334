package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.Prefixes;
import io.github.unrman.testdata.block.TransactionHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of an index leaf. Each change writes all of them anew. */
public final class LeafPage implements Body {
    private static final int KEY_COLUMNS = 3;
    private static final int COUNT = 8;
    private static final int NEXT = 20;
    private static final int PREVIOUS = 24;
    private static final int FIXED_BYTES = 28;
    private static final int DIRECTORY = 36;

    private final Bytes block;
    private final ItlList itls;
    private final Bytes header;
    private final List<Entry> entries = new ArrayList<>();

    public LeafPage(Bytes block) {
        this.block = block;
        itls = new ItlList(block);
        int base = itls.dataStart();
        header = new Bytes(block.format(), block.range(base, DIRECTORY));
        for (int slot = 0; slot < header.u16(COUNT); slot++) {
            int start = base + block.u16(base + DIRECTORY + 2 * slot);
            int key = start + 2 + fixedBytes();
            int end = key;
            for (int column = 0; column < keyColumns(); column++) {
                end += 1 + block.u8(end);
            }
            byte[] value = fixedBytes() > 0
                    ? block.range(start + 2, fixedBytes())
                    : block.range(end, Piece.lengthAt(block, end));
            entries.add(new Entry((block.u8(start) & 1) != 0, block.u8(start + 1), block.range(key, end - key), value));
        }
    }

    /** Makes an empty leaf of a block that has its transaction header. */
    public static LeafPage format(Bytes block, List<byte[]> itlEntries, int keyColumns, int fixedBytes) {
        ItlList itls = new ItlList(block.u16(36, itlEntries.size()));
        for (int itl = 1; itl <= itlEntries.size(); itl++) {
            itls.restore(itl, itlEntries.get(itl - 1));
        }
        int base = itls.dataStart();
        block.zero(44 + Itl.BYTES * itlEntries.size(), base + DIRECTORY).u8(base + 2, 0x80);
        return new LeafPage(block.u8(base + KEY_COLUMNS, keyColumns).u8(base + FIXED_BYTES, fixedBytes));
    }

    /** Makes a block a branch. Of its children only the first is simulated. */
    public static void makeBranch(Bytes block, int firstChild) {
        int base = new ItlList(block).dataStart();
        block.u8(base, 1).u16(base + COUNT, 0).u16(base + 10, 28).u32(base + 16, firstChild);
    }

    /** Whether a block is a leaf of a table whose key has two columns. Only those are prefix-compressed. */
    public static boolean takesPrefixes(Bytes block) {
        if (block.u8(0) != 6 || block.u8(20) != TransactionHeader.INDEX) {
            return false;
        }
        int base = new ItlList(block).dataStart();
        return block.u8(base) == 0 && block.u8(base + KEY_COLUMNS) == 2 && block.u8(base + FIXED_BYTES) == 0;
    }

    /** Stores each value of the first key column once, if there is room. The block cannot be changed after that. */
    public void compressPrefixes(int form) {
        Prefixes prefixes =
                new Prefixes(entries.stream().map(entry -> entry.encode(false)).toList(), form);
        List<byte[]> items = prefixes.items();
        int base = itls.dataStart();
        int usable = block.length() - BlockFormat.TAIL_BYTES - base;
        int freeBegin = DIRECTORY + 2 * entries.size() + prefixes.directoryBytes();
        if (freeBegin + items.stream().mapToInt(item -> item.length).sum() > usable) {
            return;
        }
        short[] offsets = new short[items.size()];
        int end = usable;
        for (int i = 0; i < offsets.length; i++) {
            end -= items.get(i).length;
            block.put(base + end, items.get(i));
            offsets[i] = (short) end;
        }
        prefixes.writeDirectories(block.buffer().position(base + DIRECTORY), offsets);
        block.u16(base + 10, freeBegin)
                .u16(base + 12, end)
                .u16(base + 14, end - freeBegin)
                .u16(base + 32, usable);
        block.format().seal(block.buffer());
    }

    @Override
    public ItlList itls() {
        return itls;
    }

    /** In key order, to be changed. */
    public List<Entry> entries() {
        return entries;
    }

    /** The slot of a key, or where it would go. */
    public int slotOf(byte[] key) {
        int upTo = (int) entries.stream()
                .filter(entry -> Entry.compare(entry.key(), key) <= 0)
                .count();
        return upTo > 0 && Arrays.equals(entries.get(upTo - 1).key(), key) ? upTo - 1 : upTo;
    }

    public @Nullable Entry find(byte[] key) {
        int slot = slotOf(key);
        return slot < entries.size() && Arrays.equals(entries.get(slot).key(), key) ? entries.get(slot) : null;
    }

    public int keyColumns() {
        return header.u8(KEY_COLUMNS);
    }

    public int fixedBytes() {
        return header.u8(FIXED_BYTES);
    }

    public int next() {
        return header.u32(NEXT);
    }

    public int previous() {
        return header.u32(PREVIOUS);
    }

    public void link(int next, int previous) {
        header.u32(NEXT, next, previous);
    }

    public int available() {
        return block.length()
                - BlockFormat.TAIL_BYTES
                - itls.dataStart()
                - DIRECTORY
                - entries.stream().mapToInt(Entry::size).sum();
    }

    @Override
    public void addItl() {
        itls.grow();
    }

    /** A cleanout takes out the deleted entries that it unlocks, and here also those that a rollback left. */
    @Override
    public void releaseLocks(int itl) {
        entries.removeIf(entry -> entry.deleted() && (entry.lock() == itl || entry.lock() == 0));
        entries.replaceAll(entry -> entry.lock() == itl ? entry.marked(false, 0) : entry);
    }

    @Override
    public void write() {
        if (available() < 0) {
            throw new IllegalStateException("the leaf has no room for its entries");
        }
        int base = itls.dataStart();
        int end = block.length() - BlockFormat.TAIL_BYTES;
        for (int slot = 0; slot < entries.size(); slot++) {
            byte[] bytes = entries.get(slot).encode(fixedBytes() > 0);
            end -= bytes.length;
            block.put(end, bytes).u16(base + DIRECTORY + 2 * slot, end - base);
        }
        header.u16(COUNT, entries.size())
                .u16(10, DIRECTORY + 2 * entries.size())
                .u16(12, end - base)
                .u16(14, available());
        block.put(
                base,
                header.u16(18, (int) entries.stream().filter(Entry::deleted).count())
                        .array());
        for (int itl = 1; itl <= itls.count(); itl++) {
            int own = itl;
            itls.setLocks(itl, (int)
                    entries.stream().filter(entry -> entry.lock() == own).count());
        }
    }
}
