package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.TransactionHeader;
import org.jspecify.annotations.Nullable;

/**
 * A block of a LOB's content.
 *
 * @param number its place in a BasicFile, from 0; a SecureFile's page does not tell
 * @param version of a BasicFile, when the page was written
 * @param content all that a BasicFile's page has room for, or what a SecureFile's page holds
 */
public record LobPage(int dataObjectId, LobId id, long number, long version, long scn, Block content) {
    private static final int BASIC_OBJECT = 20;
    private static final int BASIC_ID = 24;
    private static final int BASIC_VERSION_BASE = 36;
    private static final int BASIC_VERSION_WRAP = 40;
    private static final int BASIC_NUMBER = 44;
    private static final int BASIC_CONTENT = 56;

    public static final int SECURE_FILE_KIND = 5;
    private static final int SECURE_ID = 84;
    private static final int SECURE_SKIPPED = 102;
    private static final int SECURE_USED = 124;
    public static final int SECURE_CONTENT = 128;

    /** The bytes that a BasicFile's page has room for. */
    public static int basicFileCapacity(int blockSize) {
        return blockSize - BASIC_CONTENT - CacheHeader.TAIL_SIZE;
    }

    /** Null if the block is of another kind. */
    public static @Nullable LobPage ofBasicFile(Block block) {
        int type = CacheHeader.type(block);
        if (type != BlockType.ASSM_LOB_DATA && type != BlockType.MSSM_LOB_DATA) {
            return null;
        }
        return new LobPage(
                block.i32(BASIC_OBJECT),
                LobId.read(block, BASIC_ID),
                block.u32(BASIC_NUMBER),
                ((long) block.u16(BASIC_VERSION_WRAP) << 32) | block.u32(BASIC_VERSION_BASE),
                CacheHeader.scn(block),
                block.slice(BASIC_CONTENT, basicFileCapacity(block.size())));
    }

    /** Null if the block is of another kind, or skips a part of its content. The offsets are inferred, so the caller must find the id and lengths right. */
    public static @Nullable LobPage ofSecureFile(Block block) {
        // Read so, the count may be two bytes wide or four.
        int used = block.u16(SECURE_USED) != 0 ? block.u16(SECURE_USED) : block.u16(SECURE_USED + 2);
        if (!TransactionHeader.is(SECURE_FILE_KIND, block)
                || block.u16(SECURE_SKIPPED) != 0
                || used > block.size() - SECURE_CONTENT - CacheHeader.TAIL_SIZE) {
            return null;
        }
        return new LobPage(
                TransactionHeader.dataObjectId(block),
                LobId.read(block, SECURE_ID),
                0,
                0,
                CacheHeader.scn(block),
                block.slice(SECURE_CONTENT, used));
    }
}
