package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The directory blocks of a piece. Their layout is unknown, so an entry is a file's number with an SCN at some
 * distance from it, and that distance is the same in all entries. Source: the comments of Oracle's dbmsbkrs.sql, and
 * ORA-19696.
 */
public final class Directory {
    /** No entry is taken to be longer. */
    static final int REACH = 512;

    private static final int MAX_BYTES = 1 << 20;

    private final Block bytes;
    private final int blockSize;
    private final boolean sound;

    private Directory(Block bytes, int blockSize, boolean sound) {
        this.sound = sound;
        this.bytes = bytes;
        this.blockSize = blockSize;
    }

    /** Reads the sound directory blocks that follow the header. */
    public static Directory of(StoredFile piece) {
        BlockFormat format = piece.format();
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        boolean sound = true;
        for (long slot = piece.head().slot() + 1L; all.size() < MAX_BYTES; slot++) {
            byte[] data = piece.bytes().copy(slot * format.size(), format.size());
            if (data.length < format.size()
                    || data[CacheHeader.TYPE] != BlockType.PIECE_DIRECTORY
                    || !StoredBlock.isOfEnvelope(format.at(data, 0))) {
                // A directory block with one damaged end still shows its type at the other.
                sound = data.length == format.size()
                        ? !isOfDirectory(format.at(data, 0))
                        : piece.head().declaredSlots() == slot;
                break;
            }
            Arrays.fill(data, 0, CacheHeader.SIZE, (byte) 0);
            Arrays.fill(data, data.length - CacheHeader.TAIL_SIZE, data.length, (byte) 0);
            all.writeBytes(data);
        }
        return new Directory(Block.of(all.toByteArray(), format.bigEndian()), format.size(), sound && all.size() > 0);
    }

    private static boolean isOfDirectory(Block block) {
        int tailType = BlockFormat.tailType(block);
        boolean blockLike = CacheHeader.sizeOfFormat(block.u8(CacheHeader.FORMAT)) == block.size();
        return blockLike
                && (CacheHeader.type(block) == BlockType.PIECE_DIRECTORY || tailType == BlockType.PIECE_DIRECTORY);
    }

    /** Without the blocks from a slot on, where carriers of the directory's own type are found to start. */
    public Directory before(StoredFile piece, long slot) {
        long kept = (slot - piece.head().slot() - 1) * blockSize;
        return (kept > 0 && kept <= size())
                ? new Directory(bytes.slice(0, (int) kept).copy(), blockSize, true)
                : this;
    }

    /** Whether it is there, and is not known to lack a block. */
    public boolean isSound() {
        return sound;
    }

    public long lastSlot(StoredFile piece) {
        return (long) piece.head().slot() + size() / blockSize;
    }

    int size() {
        return bytes.size();
    }

    int blockSize() {
        return blockSize;
    }

    int number(int at) {
        return at >= 0 && at <= size() - Short.BYTES ? bytes.u16(at) : 0;
    }

    long scn(int at) {
        return at >= 0 && at <= size() - Long.BYTES ? Scn.read(bytes, at) : 0;
    }

    /**
     * Whether the SCN and the time of a file's RESETLOGS stand anywhere in it. Two recoveries may end at one SCN, and a
     * small one may be a size or a count.
     */
    public boolean showsIncarnation(FileHeader file) {
        boolean scn = false;
        boolean time = false;
        for (int at = 0; !(scn && time) && at <= size() - Integer.BYTES; at += Short.BYTES) {
            scn |= scn(at) == file.resetlogsScn();
            time |= bytes.u32(at) == file.resetlogsId();
        }
        return scn && time && file.resetlogsScn() >= StartScns.LEAST_TELLING_SCN;
    }

    /** The offsets at which a file's number stands. */
    List<Integer> places(int file) {
        List<Integer> places = new ArrayList<>();
        byte[] data = bytes.data();
        byte first = (byte) (bytes.bigEndian() ? file >> 8 : file);
        byte second = (byte) (bytes.bigEndian() ? file : file >> 8);
        for (int at = 0; at < data.length - 1 && places.size() < REACH; at++) {
            if (data[at] == first && data[at + 1] == second) {
                places.add(at);
            }
        }
        return places;
    }

    /** How far into any of its blocks the directory has something other than zeros. */
    int extent() {
        int extent = 0;
        for (int at = 0; at < size(); at++) {
            extent = bytes.data()[at] == 0 ? extent : Math.max(extent, at % blockSize + 1);
        }
        return extent;
    }
}
