package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import org.jspecify.annotations.Nullable;

/** Gives a stored block back the header that it had in its datafile, if it proves itself. */
public final class BlockRestorer {
    private static final int HAS_CHECKSUM = 0x04;

    private BlockRestorer() {}

    /**
     * Checks the block, and then changes it in place.
     *
     * @param computedChecksum the one computed checksum that this block's lane may have
     * @return why the block fails, or null
     */
    public static @Nullable String restore(Block block, int computedChecksum, FileHeader file, long number) {
        if (!CacheHeader.isFramed(block)) {
            return "its header and tail disagree";
        }
        boolean checked = CacheHeader.hasChecksum(block);
        if (checked && CacheHeader.computedChecksum(block) != computedChecksum) {
            return "its checksum is wrong";
        }
        int change = LaneTag.checksumChange(LaneTag.of(block), LaneTag.original(file, number));
        address(block, file.rdba(number));
        if (checked) {
            put16(block, CacheHeader.CHECKSUM, block.u16(CacheHeader.CHECKSUM) ^ computedChecksum ^ change);
        } else if (lostOnlyItsFlag(block, change)) {
            seal(block);
        }
        return null;
    }

    /** Why a block that lies in its own datafile fails, or null. */
    public static @Nullable String check(Block block) {
        if (!CacheHeader.hasChecksum(block) && lostOnlyItsFlag(block, 0)) {
            seal(block);
        }
        return CacheHeader.defect(block);
    }

    /** Gives a stored file header the number 1. Its checksum follows, unless it was left as in the datafile. */
    public static Block numberAsHeader(Block header) {

        int change = LaneTag.number(header) ^ 1;
        int computedChecksum = CacheHeader.computedChecksum(header);
        put32(header, CacheHeader.RDBA, CacheHeader.rdba(header) ^ change);
        if (CacheHeader.hasChecksum(header) && LaneTag.explains(LaneTag.of(header), computedChecksum)) {
            put16(header, CacheHeader.CHECKSUM, header.u16(CacheHeader.CHECKSUM) ^ change ^ change >>> Short.SIZE);
        }
        return header;
    }

    /** Sets the checksum and its flag. */
    public static void seal(Block block) {
        block.data()[block.offset() + CacheHeader.FLAGS] |= HAS_CHECKSUM;
        put16(block, CacheHeader.CHECKSUM, block.u16(CacheHeader.CHECKSUM) ^ CacheHeader.computedChecksum(block));
    }

    /** The flag is the one bit whose loss would switch the checksum off instead of breaking it. */
    private static boolean lostOnlyItsFlag(Block block, int change) {
        if (block.u16(CacheHeader.CHECKSUM) == 0) {
            return false;
        }
        int withFlag = CacheHeader.computedChecksum(block) ^ (block.bigEndian() ? HAS_CHECKSUM : HAS_CHECKSUM << 8);
        return withFlag == 0 || withFlag == change;
    }

    private static void address(Block block, int rdba) {
        put32(block, CacheHeader.RDBA, rdba);
        put16(block, CacheHeader.SPARE, 0);
        put16(block, CacheHeader.SCN_TOP, 0);
    }

    public static void put32(Block block, int at, int value) {
        put16(block, block.bigEndian() ? at : at + 2, value >>> 16);
        put16(block, block.bigEndian() ? at + 2 : at, value);
    }

    private static void put16(Block block, int at, int value) {
        int low = block.offset() + (block.bigEndian() ? at + 1 : at);
        int high = block.offset() + (block.bigEndian() ? at : at + 1);
        block.data()[low] = (byte) value;
        block.data()[high] = (byte) (value >>> 8);
    }
}
