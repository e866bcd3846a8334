package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;

/** A block's SCN and its sequence within that SCN, as one number that orders them. */
public final class BlockVersion {
    private BlockVersion() {}

    public static long of(long scn, int sequence) {
        return scn << 8 | sequence;
    }

    public static long of(Block block) {
        return of(CacheHeader.scn(block), CacheHeader.sequence(block));
    }

    /** The version that a change at some SCN leaves. */
    static long after(long before, long scn) {
        return scn(before) == scn ? before + 1 : of(scn, 1);
    }

    public static long scn(long version) {
        return version >>> 8;
    }

    public static int sequence(long version) {
        return (int) version & 0xFF;
    }

    public static String text(long version) {
        return "SCN " + scn(version) + " sequence " + sequence(version);
    }
}
