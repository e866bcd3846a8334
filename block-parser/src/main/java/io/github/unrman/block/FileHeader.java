package io.github.unrman.block;

import java.io.Serializable;

/**
 * Block 1 of a datafile (kcvfh). Source: real datafiles of 11.2 and 19c; for the fuzzy SCN, published BBED listings.
 *
 * @param number the absolute file number, which alone is unique across containers
 * @param blocks the size in blocks, without block 0
 * @param rootRdba the segment header of bootstrap$ in a container's first SYSTEM file, and 0 in other files
 * @param resetlogsScn with {@code resetlogsId}, the incarnation
 * @param fuzzyScn the highest SCN met while the file was copied, or 0
 */
public record FileHeader(
        DatabaseHeader database,
        int number,
        int relativeNumber,
        int tablespaceNumber,
        String tablespaceName,
        long blocks,
        boolean bigEndian,
        int rootRdba,
        long creationScn,
        long resetlogsId,
        long resetlogsScn,
        int status,
        Checkpoint checkpoint,
        long fuzzyScn)
        implements Serializable {
    private static final int BLOCKS = 44;
    private static final int NUMBER = 52;
    private static final int ROOT_RDBA = 96;
    private static final int CREATION_SCN = 100;
    private static final int RESETLOGS_ID = 112;
    private static final int RESETLOGS_SCN = 116;
    private static final int STATUS = 138;
    private static final int TABLESPACE_NUMBER = 332;
    private static final int TABLESPACE_NAME_LENGTH = 336;
    private static final int TABLESPACE_NAME = 338;
    private static final int RELATIVE_NUMBER = 368;
    private static final int FUZZY_SCN = 384;
    private static final int CHECKPOINT = 484;

    private static final int FIRST_BIGFILE_NUMBER = 1024;
    private static final int OPEN_FOR_WRITING = 0x04;
    private static final int BLOCK_BITS = 22;
    private static final long MAX_SCNS_DURING_COPY = 1L << 34;

    public static FileHeader read(Block block) {
        int type = CacheHeader.type(block);
        Expect.that(type == BlockType.FILE_HEADER, "it is not a file header, by its type", type);
        return new FileHeader(
                DatabaseHeader.read(block),
                block.u16(NUMBER),
                block.i32(RELATIVE_NUMBER),
                block.i32(TABLESPACE_NUMBER),
                block.text(TABLESPACE_NAME, Math.min(block.u16(TABLESPACE_NAME_LENGTH), 30)),
                block.u32(BLOCKS),
                block.bigEndian(),
                block.i32(ROOT_RDBA),
                Scn.read(block, CREATION_SCN),
                block.u32(RESETLOGS_ID),
                Scn.read(block, RESETLOGS_SCN),
                block.u16(STATUS),
                Checkpoint.read(block, CHECKPOINT),
                fuzzyScn(block));
    }

    /** The offset is only stated, so a value that no copy could have met counts as none. */
    private static long fuzzyScn(Block block) {
        long fuzzy = Scn.read(block, FUZZY_SCN);
        long ahead = fuzzy - Scn.read(block, CHECKPOINT);
        return ahead >= 0 && ahead < MAX_SCNS_DURING_COPY ? fuzzy : 0;
    }

    /** Whether the real header is lost, and this one holds only what a salvage could work out. */
    public boolean isStandIn() {
        return tablespaceNumber < 0;
    }

    public FileHeader relabelled(int newNumber, int newRelativeNumber, int newTablespaceNumber, int newRootRdba) {
        return new FileHeader(
                database,
                newNumber,
                newRelativeNumber,
                newTablespaceNumber,
                tablespaceName,
                blocks,
                bigEndian,
                newRootRdba,
                creationScn,
                resetlogsId,
                resetlogsScn,
                status,
                checkpoint,
                fuzzyScn);
    }

    /** Another file of this database, of which only the dictionary tells. It is as large as a file can be. */
    public FileHeader sibling(int newNumber, int relative, int tablespace, String name, int blockSize, long created) {
        boolean big = relative == 0 || relative >= FIRST_BIGFILE_NUMBER;
        return new FileHeader(
                database.with(blockSize, ""),
                newNumber,
                big ? FIRST_BIGFILE_NUMBER : relative,
                tablespace,
                name,
                (1L << (big ? Integer.SIZE : BLOCK_BITS)) - 1,
                bigEndian,
                0,
                created,
                resetlogsId,
                resetlogsScn,
                0,
                checkpoint,
                0);
    }

    /** With the tag of the set that holds it, as an image copy has its own. */
    public FileHeader withTag(String tag) {
        return with(database.with(blockSize(), tag), checkpoint, fuzzyScn);
    }

    /** The same file, recovered to a later moment. */
    public FileHeader at(Checkpoint moment) {
        return with(database, moment, 0);
    }

    private FileHeader with(DatabaseHeader common, Checkpoint moment, long fuzzy) {
        return new FileHeader(
                common,
                number,
                relativeNumber,
                tablespaceNumber,
                tablespaceName,
                blocks,
                bigEndian,
                rootRdba,
                creationScn,
                resetlogsId,
                resetlogsScn,
                status,
                moment,
                fuzzy);
    }

    /** Whether it was closed cleanly, as a read-only file is. */
    public boolean isClosed() {
        return (status & OPEN_FOR_WRITING) == 0;
    }

    public int blockSize() {
        return database.blockSize();
    }

    public boolean bigfile() {
        return relativeNumber >= FIRST_BIGFILE_NUMBER;
    }

    /** The address that a block of this file carries. */
    public int rdba(long block) {
        return bigfile() ? (int) block : relativeNumber << BLOCK_BITS | (int) block;
    }

    /** Whether an address within this file's tablespace points into this file. */
    public boolean holds(int rdba) {
        return bigfile() || rdba >>> BLOCK_BITS == relativeNumber;
    }

    public long blockNumber(int rdba) {
        return bigfile() ? Integer.toUnsignedLong(rdba) : rdba & (1 << BLOCK_BITS) - 1;
    }
}
