package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.IndexBlock;
import io.github.unrman.testdata.block.LobLocator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/** BasicFile LOBs: in the row, by a list of chunks in the row, and through the LOB index. */
public final class BasicFileWriter extends LobWriter {
    /**
     * How one column stores its LOBs.
     *
     * @param holes whether a chunk of zeros gets no blocks, and the address 0
     * @param keysCountChunks whether index keys count chunks rather than blocks
     *
     * @param emptyIndexed whether an empty LOB with no storage in the row has an index entry
     */
    public record Style(boolean inRow, int chunkBlocks, boolean holes, boolean keysCountChunks, boolean emptyIndexed) {}

    private static final int DATA = 56;

    private static final int INODE_BYTES = 16;
    private static final int CHUNKS_IN_ROW = 12;
    private static final int CHUNKS_BESIDE_INODE = 4;
    private static final int CHUNKS_PER_ENTRY = 8;
    private static final int INODE_IN_INDEX = 0x03;
    private static final int ADDRESSES_FOLLOW = 0x05;
    private static final int DATA_FOLLOWS = 0x09;

    private final Style style;
    private final int payload;
    /** A chunk of an old version of the first LOB that was stored in blocks. */
    private int staleChunk;

    public BasicFileWriter(Segment segment, Segment indexSegment, LobLocator locator, Style style) {
        super(segment, indexSegment, locator);
        this.style = style;
        int size = segment.space().format().size();
        payload = size - DATA - BlockFormat.TAIL_BYTES;
    }

    @Override
    byte[] store(byte[] id, long length, InputStream content) throws IOException {
        if (style.inRow() && length <= MOST_IN_ROW) {
            return inode(DATA_FOLLOWS, 0, (int) length, length == 0 ? 0 : 1, content.readAllBytes());
        }
        int chunkBytes = payload * style.chunkBlocks();
        if (staleChunk == 0 && length > 0) {
            staleChunk = writeChunk(id, 0, 0, new byte[] {'o', 'l', 'd'});
        }
        int[] chunks = new int[(int) ((length + chunkBytes - 1) / chunkBytes)];
        for (int i = 0; i < chunks.length; i++) {
            byte[] data = content.readNBytes(chunkBytes);
            boolean hole = style.holes() && Arrays.equals(data, new byte[data.length]);
            chunks[i] = hole ? 0 : writeChunk(id, i * style.chunkBlocks(), 1, data);
        }
        int blocks = (int) (length / payload);
        int rest = (int) (length % payload);
        int listed = style.inRow() ? CHUNKS_IN_ROW : CHUNKS_BESIDE_INODE;
        if (!style.inRow() && (length > 0 || style.emptyIndexed())) {
            addEntry(0, id, 0, inode(INODE_IN_INDEX, blocks, rest, 1, addresses(chunks, 0, listed)));
        }
        for (int first = listed; first < chunks.length; first += CHUNKS_PER_ENTRY) {
            int page = style.keysCountChunks() ? first : first * style.chunkBlocks();
            if (first == listed) {
                addEntry(IndexBlock.DELETED, id, page, addresses(new int[] {staleChunk}, 0, CHUNKS_PER_ENTRY));
            }
            addEntry(0, id, page, addresses(chunks, first, CHUNKS_PER_ENTRY));
        }
        byte[] inRow = addresses(chunks, 0, Math.min(listed, chunks.length));
        return style.inRow() ? inode(ADDRESSES_FOLLOW, blocks, rest, 2, inRow) : new byte[0];
    }

    @Override
    public void finish() {
        if (staleChunk != 0) {
            // A record of freed chunks, keyed by a time and the first of them.
            byte[] key = HexFormat.of().parseHex("00015eebfd6f00000000");
            addEntry(0, key, staleChunk, addresses(new int[] {staleChunk}, 0, CHUNKS_PER_ENTRY));
        }
        super.finish();
    }

    private int writeChunk(byte[] id, int firstPage, int version, byte[] data) {
        int first = segment.nextRun(style.chunkBlocks());
        int bitmap = segment.currentBitmap();
        for (int i = 0; i < style.chunkBlocks(); i++) {
            int page = firstPage + i;
            int from = Math.min(data.length, i * payload);
            segment.space().put(first + i, segment.assm() ? BlockType.ASSM_LOB : BlockType.MSSM_LOB, (block, scn) -> {
                block.putInt(20, segment.dataObjectId()).put(24, id).putInt(36, version);
                block.putInt(44, page).putInt(48, bitmap).put(DATA, data, from, Math.min(payload, data.length - from));
            });
        }
        return first;
    }

    private void addEntry(int flags, byte[] id, int page, byte[] data) {
        byte[] key = IndexBlock.key(new byte[][] {id, addresses(new int[] {page}, 0, 1)});
        byte[] body =
                ByteBuffer.allocate(data.length + key.length).put(data).put(key).array();
        index.add(flags, key, body, RowState.PLAIN, address -> {});
    }

    public static byte[] inode(int flags, int blocks, int rest, int version, byte[] following) {
        ByteBuffer inode = ByteBuffer.allocate(INODE_BYTES + following.length);
        inode.putShort((short) inode.capacity())
                .put((byte) flags)
                .put((byte) 0)
                .putInt(blocks)
                .putShort((short) rest);
        return inode.putShort((short) 0).putInt(version).put(following).array();
    }

    /** Room for {@code count} addresses, with zeros after the last chunk. */
    public static byte[] addresses(int[] chunks, int from, int count) {
        ByteBuffer list = ByteBuffer.allocate(Integer.BYTES * count);
        list.asIntBuffer().put(chunks, from, Math.min(count, chunks.length - from));
        return list.array();
    }
}
