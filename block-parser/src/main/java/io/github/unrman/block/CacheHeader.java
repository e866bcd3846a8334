package io.github.unrman.block;

import io.github.unrman.model.ByteWords;
import org.jspecify.annotations.Nullable;

/**
 * The first 20 bytes of every block (kcbh), and the tail and checksum that let a block prove itself. Source: real
 * blocks of 10g to 23ai.
 */
public final class CacheHeader {
    public static final int SIZE = 20;
    public static final int TAIL_SIZE = 4;
    public static final int TYPE = 0;
    public static final int FORMAT = 1;
    public static final int SCN_TOP = 2;
    public static final int RDBA = 4;
    public static final int SCN_BASE = 8;
    public static final int SCN_WRAP = 12;
    public static final int SEQUENCE = 14;
    public static final int FLAGS = 15;
    public static final int CHECKSUM = 16;
    public static final int SPARE = 18;

    /** Bits of the flags. */
    public static final int HAS_CHECKSUM = 0x04;

    public static final int ENCRYPTED = 0x10;

    private static final int MARKED_CORRUPT = 0xFF;
    private static final int FORMAT_WITHOUT_SIZE = 0x02;

    private CacheHeader() {}

    public static int type(Block block) {
        return block.u8(TYPE);
    }

    public static int rdba(Block block) {
        return block.i32(RDBA);
    }

    /** The SCN of the block's last change. It is below 2^48, as the SCNs in ITL entries are. */
    public static long scn(Block block) {
        return (long) block.u16(SCN_WRAP) << 32 | block.u32(SCN_BASE);
    }

    public static int sequence(Block block) {
        return block.u8(SEQUENCE);
    }

    public static boolean hasChecksum(Block block) {
        return (block.u8(FLAGS) & HAS_CHECKSUM) != 0;
    }

    public static boolean isEncrypted(Block block) {
        return (block.u8(FLAGS) & ENCRYPTED) != 0;
    }

    /** Whether Oracle itself gave up on the content, as it does after recovering a NOLOGGING load. */
    public static boolean isMarkedCorrupt(Block block) {
        return sequence(block) == MARKED_CORRUPT;
    }

    /** The block size that a format byte stands for, or 0 if it gives none. */
    public static int sizeOfFormat(int format) {
        return switch (format) {
            case 0x22 -> 512;
            case 0x62 -> 2048;
            case 0x82 -> 4096;
            case 0xA2 -> 8192;
            case 0xC2 -> 16384;
            case 0xE2 -> 32768;
            default -> 0;
        };
    }

    /** Whether the format byte fits the size and the tail repeats the header. This reads only the block's two ends. */
    public static boolean isFramed(Block block) {
        int format = block.u8(FORMAT);
        int tail = block.i32(SCN_BASE) << 16 | type(block) << 8 | sequence(block);
        return (sizeOfFormat(format) == block.size() || format == FORMAT_WITHOUT_SIZE)
                && block.i32(block.size() - TAIL_SIZE) == tail;
    }

    /**
     * What Oracle's reports of corruption call the computed block checksum: the XOR of all 16-bit words, the stored
     * checksum included, in the file's byte order. It is 0 when the checksum holds.
     */
    public static int computedChecksum(Block block) {
        byte[] data = block.data();
        long all = 0;
        for (int i = block.offset(), end = i + block.size(); i < end; i += 64) {
            all ^= xorOf32Bytes(data, i) ^ xorOf32Bytes(data, i + 32);
        }
        all ^= all >>> 32;
        char folded = (char) (all ^ all >>> 16);
        return block.bigEndian() ? Character.reverseBytes(folded) : folded;
    }

    private static long xorOf32Bytes(byte[] data, int at) {
        return (ByteWords.get(data, at) ^ ByteWords.get(data, at + 8))
                ^ (ByteWords.get(data, at + 16) ^ ByteWords.get(data, at + 24));
    }

    /** Why the block fails its own checks, or null if it passes them. */
    public static @Nullable String defect(Block block) {
        if (!isFramed(block)) {
            return "its header and tail disagree";
        }
        return hasChecksum(block) && computedChecksum(block) != 0 ? "its checksum is wrong" : null;
    }
}
