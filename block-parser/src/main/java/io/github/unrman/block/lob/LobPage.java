package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.TransactionHeader;
import org.jspecify.annotations.Nullable;

/**
 * A block of a LOB's content. Source: BasicFiles of a real 11.2 datafile; for SecureFiles, the order of the fields in redo.
 *
 * @param number its place in a BasicFile, from 0; a SecureFile's page does not tell
 * @param version of a BasicFile, when the page was written
 * @param header of a SecureFile, the block from the id on
 * @param content all that the page has room for
 */
public record LobPage(Block block, int dataObjectId, long number, long version, long scn, Block header, Block content) {
    private static final int BASIC_OBJECT = 20;
    private static final int BASIC_ID = 24;
    private static final int BASIC_VERSION_BASE = 36;
    private static final int BASIC_VERSION_WRAP = 40;
    private static final int BASIC_NUMBER = 44;
    private static final int BASIC_CONTENT = 56;

    public static final int SECURE_FILE_KIND = 5;

    public static final int SECURE_CONTENT = 128;

    /** Null unless the block is a page of some BasicFile. */
    public static @Nullable LobPage ofBasicFile(Block block) {
        return ofBasicFile(block, LobId.read(block, BASIC_ID));
    }

    /** Null unless the block is a page of this BasicFile. */
    public static @Nullable LobPage ofBasicFile(Block block, LobId id) {
        int type = CacheHeader.type(block);
        if ((type != BlockType.ASSM_LOB_DATA && type != BlockType.MSSM_LOB_DATA) || !id.isAt(block, BASIC_ID)) {
            return null;
        }
        return new LobPage(
                block,
                block.i32(BASIC_OBJECT),
                block.u32(BASIC_NUMBER),
                ((long) block.u16(BASIC_VERSION_WRAP) << 32) | block.u32(BASIC_VERSION_BASE),
                CacheHeader.scn(block),
                block.slice(0, 0),
                block.slice(BASIC_CONTENT, block.size() - BASIC_CONTENT - CacheHeader.TAIL_SIZE));
    }

    /** Null unless the block is a page of this SecureFile. The place of the id is not known, so it is searched for. */
    public static @Nullable LobPage ofSecureFile(Block block, LobId id) {
        int at = TransactionHeader.ITL;
        while (at + LobId.SIZE <= SECURE_CONTENT && !id.isAt(block, at)) {
            at += 2;
        }
        if (CacheHeader.type(block) != BlockType.DATA || at + LobId.SIZE > SECURE_CONTENT) {
            return null;
        }
        return new LobPage(
                block,
                TransactionHeader.dataObjectId(block),
                0,
                0,
                CacheHeader.scn(block),
                block.slice(at, block.size() - at - CacheHeader.TAIL_SIZE),
                block.slice(SECURE_CONTENT, block.size() - SECURE_CONTENT - CacheHeader.TAIL_SIZE));
    }
}
