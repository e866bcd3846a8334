package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;

/**
 * The header bits by which a stored block may name its file: the top 10 address bits, and the words at 18 and 2. In a
 * datafile both words are 0. Source: dbmsbkrs.sql says that the cache header alone tells the file, and lfree that RMAN
 * changes the address. Which bits it uses is recalled.
 */
public final class LaneTag {
    public static final int NUMBER_BITS = 22;

    private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
    private static final int TOP_MASK = 0x3FF;
    private static final int SPARE_SHIFT = 16;
    private static final int SCN_TOP_SHIFT = 32;

    private LaneTag() {}

    public static long of(Block block) {
        return (long) block.u16(CacheHeader.SCN_TOP) << SCN_TOP_SHIFT
                | (long) block.u16(CacheHeader.SPARE) << SPARE_SHIFT
                | CacheHeader.rdba(block) >>> NUMBER_BITS;
    }

    /** The address bits below the tag. */
    public static int number(Block block) {
        return CacheHeader.rdba(block) & NUMBER_MASK;
    }

    /** A tag and a number as one value. The blocks of a file have consecutive ones, also where it runs on into another tag. */
    public static long address(long tag, int number) {
        return tag >>> SPARE_SHIFT << Integer.SIZE | (long) top(tag) << NUMBER_BITS | number;
    }

    public static int top(long tag) {
        return (int) tag & TOP_MASK;
    }

    /** The tag that a block has in its datafile. */
    public static long original(FileHeader file, long block) {
        return Integer.toUnsignedLong(file.rdba(block)) >>> NUMBER_BITS;
    }

    /** How far an exchange of two tags moves a block's checksum. */
    public static int checksumChange(long tag, long other) {
        long change = tag ^ other;
        return (char) (top(change) << (NUMBER_BITS - 16) ^ change >>> SPARE_SHIFT ^ change >>> SCN_TOP_SHIFT);
    }

    /** Whether some original tag would make a checksum with this computed checksum hold. */
    static boolean explains(long tag, int computedChecksum) {
        return computedChecksum == 0 || ((computedChecksum ^ checksumChange(tag, 0)) & NUMBER_MASK >>> 16) == 0;
    }

    /**
     * The file's block that is stored as number 0 under a tag, or -1 if the file cannot use the tag. A bigfile past
     * block 2^22 runs on into the top bits.
     */
    public static long base(FileHeader file, long headerTag, long tag) {
        long laps = tag - headerTag;
        boolean runsOn = file.bigfile() && laps > 0 && laps <= file.blocks() >>> NUMBER_BITS;
        return laps == 0 || runsOn ? laps << NUMBER_BITS : -1;
    }
}
