package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.IndexBlock;
import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Entry;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.storage.BasicFileWriter;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The LOBs of one CLOB column. A change writes new pages, and those that a commit frees are written over. */
public final class BasicFiles implements Lobs {
    private static final int LOCATOR_BYTES = 20;
    private static final int ID = 10;
    private static final int INODE_BYTES = 16;
    private static final int MOST_IN_ROW = 1000;
    private static final int PER_ENTRY = 8;
    private static final int CONTENT = 56;

    private final HeapSpace space;
    private final Tree index;
    private final boolean inRow;
    private final double unlogged;
    private final Deque<Integer> free = new ArrayDeque<>();
    private long serial = 1L << 47;
    private int version = 2;

    /** {@code unlogged} is the share of its pages that are written NOLOGGING. */
    public BasicFiles(HeapSpace space, Tree index, boolean inRow, double unlogged) {
        this.space = space;
        this.index = index;
        this.inRow = inRow;
        this.unlogged = unlogged;
    }

    @Override
    public List<Target> blocks() {
        return index.blocks();
    }

    /** A LOB that is replaced keeps its id half of the time, as one that is written to does. */
    @Override
    public byte @Nullable [] replace(Transaction transaction, byte @Nullable [] old, byte @Nullable [] ascii) {
        boolean sameId =
                old != null && ascii != null && transaction.instance().random().nextBoolean();
        byte[] oldId = old == null ? null : Arrays.copyOfRange(old, ID, LOCATOR_BYTES);
        byte[] id = sameId && oldId != null ? oldId : LobLocator.id(++serial);
        List<Integer> freed = new ArrayList<>();
        List<byte[]> oldKeys = old == null || oldId == null ? List.of() : release(old, oldId, freed);
        SortedMap<byte[], byte[]> entries = new TreeMap<>(Entry::compare);
        byte[] inode = ascii == null ? null : store(transaction, id, Lobs.stored(ascii), entries);
        for (byte[] key : oldKeys) {
            byte[] data = entries.remove(key);
            if (data == null) {
                index.delete(transaction, key);
            } else {
                index.update(transaction, key, data, false);
            }
        }
        entries.forEach((key, data) -> index.insert(transaction, key, data));
        transaction.atCommit(() -> free.addAll(freed));
        boolean modern = transaction.instance().journal().dialect().modern();
        return inode == null ? null : new LobLocator(LobLocator.CLOB, true, false, false, modern).with(id, inode);
    }

    /** Notes a LOB's pages, and returns the keys of its index entries. */
    private List<byte[]> release(byte[] value, byte[] id, List<Integer> pages) {
        if (inRow && value[LOCATOR_BYTES + 2] == 0x05) {
            note(value, LOCATOR_BYTES + INODE_BYTES, pages);
        }
        List<byte[]> keys = new ArrayList<>();
        for (int page = inRow ? listed() : 0;
                index.value(key(id, page)) != null;
                page += page == 0 ? listed() : PER_ENTRY) {
            keys.add(key(id, page));
            note(Objects.requireNonNull(index.value(key(id, page))), page == 0 ? INODE_BYTES : 0, pages);
        }
        return keys;
    }

    private static void note(byte[] addresses, int from, List<Integer> pages) {
        for (int at = from; at < addresses.length && ByteBuffer.wrap(addresses).getInt(at) != 0; at += Integer.BYTES) {
            pages.add(ByteBuffer.wrap(addresses).getInt(at));
        }
    }

    /** Returns the inode for the row, and adds the index entries. */
    private byte[] store(Transaction transaction, byte[] id, byte[] content, Map<byte[], byte[]> entries) {
        version++;
        if (inRow && content.length <= MOST_IN_ROW) {
            return BasicFileWriter.inode(0x09, 0, content.length, version, content);
        }
        int payload = space.header().bytes().length() - CONTENT - BlockFormat.TAIL_BYTES;
        int[] pages = new int[(content.length + payload - 1) / payload];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = writePage(
                    transaction.instance(),
                    id,
                    page,
                    Arrays.copyOfRange(content, page * payload, (page + 1) * payload));
        }
        for (int first = listed(); first < pages.length; first += PER_ENTRY) {
            entries.put(key(id, first), BasicFileWriter.addresses(pages, first, PER_ENTRY));
        }
        byte[] first = BasicFileWriter.addresses(pages, 0, inRow ? Math.min(listed(), pages.length) : listed());
        byte[] inode = BasicFileWriter.inode(
                inRow ? 0x05 : 0x03, content.length / payload, content.length % payload, version, first);
        if (!inRow) {
            entries.put(key(id, 0), inode);
        }
        return inRow ? inode : new byte[0];
    }

    private int writePage(Instance instance, byte[] id, int number, byte[] content) {
        Journal journal = instance.journal();
        if (free.isEmpty()) {
            free.add(space.aboveMark(journal, 0).address());
            space.publish(journal, 1);
        }
        Block block = space.files().block(free.remove());
        int bitmap = space.bitmapOf(block.address());
        Bytes body = journal.dialect().field(CONTENT - BlockFormat.HEADER_BYTES + content.length);
        body.u32(0, space.dataObjectId())
                .put(4, id)
                .u32(16, version)
                .u32(24, number, bitmap)
                .put(36, content);
        int type = bitmap == 0 ? BlockType.MSSM_LOB : BlockType.ASSM_LOB;
        Consumer<Bytes> effect = bytes -> bytes.put(BlockFormat.HEADER_BYTES, body.array());
        Vector write = instance.random().nextDouble() < unlogged
                ? space.target(block).change(19, 2, effect, journal.dialect().words(1))
                : space.target(block).change(19, 1, effect, body.array(), new byte[] {(byte) type});
        journal.log(write.formatting(type));
        return block.address();
    }

    /** How many pages the inode lists. */
    private int listed() {
        return inRow ? 12 : 4;
    }

    private static byte[] key(byte[] id, int page) {
        return IndexBlock.key(new byte[][] {
            id, ByteBuffer.allocate(Integer.BYTES).putInt(page).array()
        });
    }
}
