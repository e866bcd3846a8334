package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.block.TransactionHeader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;

/** SecureFile LOBs: in the row, by a list of extents in the row, and behind a header block. */
public final class SecureFileWriter extends LobWriter {
    private record Run(int address, int blocks) {}

    private static final int COMPRESSED = 0x10;
    private static final int LOB_ID = 84;
    private static final int USED_BYTES = 124;
    private static final int DATA = 128;
    private static final int DATA_FOLLOWS = 0x48;
    private static final int MAP_FOLLOWS = 0x40;
    private static final int EXTENTS_IN_ROW = 0x20;
    private static final int HEADER_BLOCK = 0x40;
    private static final int WIDE_COUNT = 0x20;
    private static final int MOST_EXTENTS_IN_ROW = 256;
    /** Real LOBs of up to this many bytes were stored plain in a compressed column. */
    private static final int LONGEST_PLAIN = 1000;

    private static final int FURTHER_MAPS = 52;
    private static final int MOST_FURTHER_MAPS = 4;

    private final boolean inRow;
    private final boolean headerBlocks;
    private final boolean compress;
    private final int payload;

    /** {@code headerBlocks} gives one to every LOB that is stored in blocks, not only to those of many extents. */
    public SecureFileWriter(
            Segment segment,
            Segment indexSegment,
            LobLocator locator,
            boolean inRow,
            boolean headerBlocks,
            boolean compress) {
        super(segment, indexSegment, locator);
        this.inRow = inRow;
        this.headerBlocks = headerBlocks;
        this.compress = compress;
        payload = segment.space().format().size() - DATA - BlockFormat.TAIL_BYTES;
    }

    @Override
    byte[] store(byte[] id, long length, InputStream content) throws IOException {
        if (length == 0 && !inRow) {
            return inode(MAP_FOLLOWS, EXTENTS_IN_ROW, 0, new byte[0]);
        }
        if (compress && length > LONGEST_PLAIN) {
            return storeCompressed(id, length, content);
        }
        if (inRow && length <= MOST_IN_ROW) {
            return inode(DATA_FOLLOWS, 0, length, content.readAllBytes());
        }
        List<Run> runs = new ArrayList<>();
        writePages(id, length, content, runs);
        return mapped(id, runs, length, 0);
    }

    private byte[] storeCompressed(byte[] id, long length, InputStream content) throws IOException {
        List<byte[]> parts = SecureFileCompressor.compress(length, content);
        long stored = parts.stream().mapToLong(part -> part.length).sum();
        if (inRow && parts.size() == 1 && stored <= MOST_IN_ROW) {
            byte[] data = ByteBuffer.allocate(2 + (int) stored)
                    .putShort((short) stored)
                    .put(parts.get(0))
                    .array();
            return inode(MAP_FOLLOWS, COMPRESSED, length, stored, data);
        }
        List<Run> runs = new ArrayList<>();
        for (byte[] part : parts) {
            writePages(id, part.length, new ByteArrayInputStream(part), runs);
        }
        return mapped(id, runs, length, stored);
    }

    private void writePages(byte[] id, long length, InputStream content, List<Run> runs) throws IOException {
        for (long done = 0; done < length; done += payload) {
            byte[] data = content.readNBytes(payload);
            int address = writeBlock(
                    id,
                    (block, idAt) -> block.putShort(idAt + USED_BYTES - LOB_ID, (short) data.length)
                            .put(DATA, data));
            Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (last != null && last.address() + last.blocks() == address && last.blocks() < 0xFFFF) {
                runs.set(runs.size() - 1, new Run(last.address(), last.blocks() + 1));
            } else {
                runs.add(new Run(address, 1));
            }
        }
    }

    /** {@code stored} is 0 unless the LOB is compressed. */
    private byte[] mapped(byte[] id, List<Run> runs, long length, long stored) {
        int compressed = stored == 0 ? 0 : COMPRESSED;
        if (headerBlocks || runs.size() > MOST_EXTENTS_IN_ROW) {
            byte[] pointer = ByteBuffer.allocate(Integer.BYTES)
                    .putInt(writeHeaderBlock(id, runs, stored != 0))
                    .array();
            return inode(MAP_FOLLOWS, HEADER_BLOCK | compressed, length, stored, pointer);
        }
        ByteArrayOutputStream map = new ByteArrayOutputStream();
        map.write(runs.size() - 1);
        for (Run run : runs) {
            boolean wide = run.blocks() > 0xFF;
            map.write(wide ? WIDE_COUNT | 3 : 3);
            putNumber(map, run.address(), Integer.BYTES);
            putNumber(map, run.blocks(), wide ? 2 : 1);
            // What an extent expands to is known only for a LOB of one extent.
            putNumber(map, length, stored == 0 ? 0 : Integer.BYTES);
        }
        return inode(MAP_FOLLOWS, EXTENTS_IN_ROW | compressed, length, stored, map.toByteArray());
    }

    /** Where the maps start is not known, so the seed decides. A stale entry follows the last, and names an old page. */
    private int writeHeaderBlock(byte[] id, List<Run> runs, boolean compressed) {
        SplittableRandom unsettled = segment.space().layout().random(DATA);
        int entryBytes = compressed && unsettled.nextBoolean() ? 16 : 8;
        int start = 184 + Integer.BYTES * unsettled.nextInt(8);
        int furtherStart = 112 + Integer.BYTES * unsettled.nextInt(8);
        int capacity = (DATA + payload - start) / entryBytes;
        List<Run> listed = new ArrayList<>(runs);
        listed.add(new Run(writeBlock(id, (block, idAt) -> block.putShort(idAt + USED_BYTES - LOB_ID, (short) 3)), 1));
        if (listed.size() > capacity * (1 + MOST_FURTHER_MAPS)) {
            throw new IllegalArgumentException("the layout of a SecureFile map that is a tree is not known");
        }
        List<Integer> further = new ArrayList<>();
        for (int first = capacity; first < listed.size(); first += capacity) {
            List<Run> part = listed.subList(first, Math.min(listed.size(), first + capacity));
            further.add(writeBlock(id, (block, idAt) -> putMap(block, furtherStart, entryBytes, part)));
        }
        Run last = runs.get(runs.size() - 1);
        return writeBlock(id, (block, idAt) -> {
            for (int i = 0; i < further.size(); i++) {
                block.putInt(idAt + FURTHER_MAPS + Integer.BYTES * i, further.get(i));
            }
            block.putInt(idAt + FURTHER_MAPS + Integer.BYTES * MOST_FURTHER_MAPS, last.address() + last.blocks() - 1);
            putMap(block, start, entryBytes, listed.subList(0, Math.min(listed.size(), capacity)));
        });
    }

    private static void putMap(ByteBuffer block, int start, int entryBytes, List<Run> runs) {
        for (int i = 0; i < runs.size(); i++) {
            block.putShort(start + entryBytes * i + 2, (short) runs.get(i).blocks())
                    .putInt(start + entryBytes * i + 4, runs.get(i).address());
        }
    }

    /** The body gets the block and the place of the LOB's id in it. */
    private int writeBlock(byte[] id, ObjIntConsumer<ByteBuffer> body) {
        Space space = segment.space();
        int address = segment.nextBlock();
        List<Itl> itls = List.of(Itl.committed(Itl.CLEANED, space.layout().random(address)));
        TransactionHeader header = new TransactionHeader(
                space.format(), TransactionHeader.SECURE_FILE, segment.dataObjectId(), segment.currentBitmap(), itls);
        // Only the order of the fields is published, and that the data starts at 128.
        int idAt = LOB_ID - Integer.BYTES * space.layout().random(LOB_ID).nextInt(3);
        space.put(address, BlockType.DATA, (block, scn) -> {
            header.write(block, scn, List.of());
            body.accept(block.put(idAt, id), idAt);
        });
        return address;
    }

    public static byte[] inode(int flags, int mapKind, long length, byte[] following) {
        return inode(flags, mapKind, length, 0, following);
    }

    private static byte[] inode(int flags, int mapKind, long length, long stored, byte[] following) {
        int lengthBytes = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(length) + 7) / Byte.SIZE);
        if (lengthBytes > Integer.BYTES) {
            throw new IllegalArgumentException("the layout of a SecureFile of 4 GB or more is not known");
        }
        int rest = 2 + lengthBytes + 1 + following.length;
        ByteArrayOutputStream inode = new ByteArrayOutputStream();
        int compression = stored == 0 ? 0 : 3 + Integer.BYTES;
        putNumber(inode, 6 + rest + (stored == 0 ? 0 : 2 + compression), 2);
        inode.write(flags);
        inode.write(stored == 0 ? 0x90 : 0x92);
        putNumber(inode, compression, stored == 0 ? 0 : 2);
        putNumber(inode, rest, 2);
        if (stored != 0) {
            inode.writeBytes(
                    new byte[] {0x21, (byte) (length > SecureFileCompressor.LONGEST_STREAM ? 0x02 : 0x81), 0x07});
            putNumber(inode, stored, Integer.BYTES);
        }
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
