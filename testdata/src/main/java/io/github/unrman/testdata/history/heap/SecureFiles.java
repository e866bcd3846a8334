package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.block.TransactionHeader;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.storage.SecureFileWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** SecureFiles that are written directly or through the cache, each to new pages. */
public final class SecureFiles implements Lobs {
    private static final int MOST_IN_ROW = 200;
    private static final int MOST_IN_FILL = 1500;
    private static final int HEADER = 72;
    private static final int CONTENT = 128;

    private final HeapSpace space;
    private final boolean cached;
    private final boolean fromHeader;
    private long serial = 1L << 47;

    /** With {@code cached}, a fill's offset counts from the page's header if {@code fromHeader}: no source tells. */
    public SecureFiles(HeapSpace space, boolean cached, boolean fromHeader) {
        this.cached = cached;
        this.fromHeader = fromHeader;
        this.space = space;
    }

    @Override
    public byte @Nullable [] replace(Transaction transaction, byte @Nullable [] old, byte @Nullable [] ascii) {
        if (ascii == null) {
            return null;
        }
        Journal journal = transaction.instance().journal();
        LobLocator locator = new LobLocator(
                LobLocator.CLOB, true, false, true, journal.dialect().modern());
        byte[] id = LobLocator.id(++serial);
        byte[] content = Lobs.stored(ascii);
        if (content.length <= MOST_IN_ROW) {
            return locator.with(id, SecureFileWriter.inode(0x48, 0, content.length, content));
        }
        int payload = space.header().bytes().length() - CONTENT - BlockFormat.TAIL_BYTES;
        int pages = (content.length + payload - 1) / payload;
        ByteBuffer map = ByteBuffer.allocate(1 + 6 * pages).put((byte) (pages - 1));
        for (int from = 0; from < content.length; from += payload) {
            int address =
                    write(journal, id, Arrays.copyOfRange(content, from, Math.min(content.length, from + payload)));
            map.put((byte) 1).putInt(address).put((byte) 1);
        }
        return locator.with(id, SecureFileWriter.inode(0x40, 0x20, content.length, map.array()));
    }

    @Override
    public List<Target> blocks() {
        return List.of();
    }

    private int write(Journal journal, byte[] id, byte[] content) {
        Block block = space.aboveMark(journal, 0);
        space.publish(journal, 1);
        Dialect dialect = journal.dialect();
        int object = space.dataObjectId();
        byte[] common =
                dialect.field(12).u8(0, 6).u8(1, 0x20).u32(8, block.address()).array();
        byte[] owner = dialect.field(32)
                .u8(0, 0x0B)
                .u32(4, block.bytes().length())
                .u32(24, object)
                .array();
        byte[] header = dialect.field(CONTENT - HEADER)
                .u8(0, 4)
                .put(12, id)
                .u16(52, content.length)
                .array();
        Consumer<Bytes> format = bytes -> bytes.zero(BlockFormat.HEADER_BYTES, CONTENT)
                .u8(20, TransactionHeader.SECURE_FILE)
                .u32(24, object)
                .u16(36, 1);
        Target target = space.target(block);
        if (!cached) {
            Consumer<Bytes> effect =
                    format.andThen(bytes -> bytes.put(HEADER, header).put(CONTENT, content));
            journal.log(
                    target.change(26, 6, effect, common, owner, header, content).formatting(BlockType.DATA));
            return block.address();
        }
        journal.log(target.change(
                        26, 3, format, dialect.wrap(common.clone()).u8(0, 3).array())
                .formatting(BlockType.DATA));
        byte[] redo = dialect.wrap(common).u8(0, 0).array();
        for (int from = 0; from < content.length; from += MOST_IN_FILL) {
            int start = from;
            byte[] part = Arrays.copyOfRange(content, from, Math.min(content.length, from + MOST_IN_FILL));
            byte[] soFar =
                    dialect.wrap(header.clone()).u16(52, from + part.length).array();
            Bytes fill = dialect.field(8 + part.length).u8(0, 6).u16(2, from + (fromHeader ? header.length : 0));
            journal.log(target.change(
                    26,
                    2,
                    bytes -> bytes.put(HEADER, soFar).put(CONTENT + start, part),
                    dialect.field(8).u8(0, 6).array(),
                    redo,
                    soFar,
                    fill.u16(4, part.length).u16(6, part.length).put(8, part).array()));
        }
        return block.address();
    }
}
