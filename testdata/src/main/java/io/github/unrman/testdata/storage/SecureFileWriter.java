package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.block.TransactionHeader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** SecureFile LOBs: in the row, by a list of extents in the row, and behind a header block. */
public final class SecureFileWriter extends LobWriter {
    private record Run(int address, int blocks) {}

    private static final int LOB_ID = 84;
    private static final int USED_BYTES = 124;
    private static final int DATA = 128;
    private static final int DATA_FOLLOWS = 0x48;
    private static final int MAP_FOLLOWS = 0x40;
    private static final int EXTENTS_IN_ROW = 0x20;
    private static final int HEADER_BLOCK = 0x40;
    private static final int WIDE_COUNT = 0x20;
    private static final int MOST_EXTENTS_IN_ROW = 256;

    private final boolean inRow;
    private final boolean headerBlocks;
    private final int payload;

    /** {@code headerBlocks} gives one to every LOB that is stored in blocks, not only to those of many extents. */
    public SecureFileWriter(
            Segment segment, Segment indexSegment, LobLocator locator, boolean inRow, boolean headerBlocks) {
        super(segment, indexSegment, locator);
        this.inRow = inRow;
        this.headerBlocks = headerBlocks;
        payload = segment.space().format().size() - DATA - BlockFormat.TAIL_BYTES;
    }

    @Override
    byte[] store(byte[] id, long length, InputStream content) throws IOException {
        if (length == 0 && !inRow) {
            return inode(MAP_FOLLOWS, EXTENTS_IN_ROW, 0, new byte[0]);
        }
        if (inRow && length <= MOST_IN_ROW) {
            return inode(DATA_FOLLOWS, 0, length, content.readAllBytes());
        }
        List<Run> runs = new ArrayList<>();
        for (long done = 0; done < length; done += payload) {
            int address = writeBlock(id, content.readNBytes(payload));
            Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (last != null && last.address() + last.blocks() == address && last.blocks() < 0xFFFF) {
                runs.set(runs.size() - 1, new Run(last.address(), last.blocks() + 1));
            } else {
                runs.add(new Run(address, 1));
            }
        }
        if (headerBlocks || runs.size() > MOST_EXTENTS_IN_ROW) {
            byte[] pointer = ByteBuffer.allocate(Integer.BYTES)
                    .putInt(writeHeaderBlock(id, runs))
                    .array();
            return inode(MAP_FOLLOWS, HEADER_BLOCK, length, pointer);
        }
        ByteArrayOutputStream map = new ByteArrayOutputStream();
        map.write(runs.size() - 1);
        for (Run run : runs) {
            boolean wide = run.blocks() > 0xFF;
            map.write(wide ? WIDE_COUNT | 1 : 1);
            putNumber(map, run.address(), Integer.BYTES);
            putNumber(map, run.blocks(), wide ? 2 : 1);
        }
        return inode(MAP_FOLLOWS, EXTENTS_IN_ROW, length, map.toByteArray());
    }

    /** Where the map lies in its block is not known, so this is only something for a reader to refuse. */
    private int writeHeaderBlock(byte[] id, List<Run> runs) {
        ByteBuffer map =
                ByteBuffer.allocate(payload).order(segment.space().format().order());
        map.position(Long.BYTES * segment.space().layout().random(0).nextInt(16));
        for (Run run : runs.subList(0, Math.min(runs.size(), map.remaining() / Long.BYTES))) {
            map.putShort((short) 0).putShort((short) run.blocks()).putInt(run.address());
        }
        return writeBlock(id, map.array());
    }

    private int writeBlock(byte[] id, byte[] data) {
        Space space = segment.space();
        int address = segment.nextBlock();
        List<Itl> itls = List.of(Itl.committed(Itl.CLEANED, space.layout().random(address)));
        TransactionHeader header = new TransactionHeader(
                space.format(), TransactionHeader.SECURE_FILE, segment.dataObjectId(), segment.currentBitmap(), itls);
        space.put(address, BlockType.DATA, (block, scn) -> {
            header.write(block, scn, List.of());
            // Only the order of these fields is published, and that the data starts at 128.
            int shift = Integer.BYTES * space.layout().random(LOB_ID).nextInt(3);
            block.put(LOB_ID - shift, id)
                    .putShort(USED_BYTES - shift, (short) data.length)
                    .put(DATA, data);
        });
        return address;
    }

    public static byte[] inode(int flags, int mapKind, long length, byte[] following) {
        int lengthBytes = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(length) + 7) / Byte.SIZE);
        if (lengthBytes > Integer.BYTES) {
            throw new IllegalArgumentException("the layout of a SecureFile of 4 GB or more is not known");
        }
        int rest = 2 + lengthBytes + 1 + following.length;
        ByteArrayOutputStream inode = new ByteArrayOutputStream();
        putNumber(inode, 6 + rest, 2);
        inode.write(flags);
        inode.write(0x90);
        putNumber(inode, rest, 2);
        inode.write(mapKind | (lengthBytes - 1));
        inode.write(0);
        putNumber(inode, length, lengthBytes);
        inode.write(length == 0 ? 0 : 1);
        inode.writeBytes(following);
        return inode.toByteArray();
    }

    private static void putNumber(ByteArrayOutputStream out, long value, int bytes) {
        for (int i = bytes - 1; i >= 0; i--) {
            out.write((int) (value >>> (Byte.SIZE * i)));
        }
    }
}
