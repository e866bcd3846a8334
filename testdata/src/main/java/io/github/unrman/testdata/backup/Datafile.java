package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import oracle.sql.NUMBER;

/** What a backup needs from a datafile's header. */
record Datafile(
        Path path,
        Origin origin,
        int number,
        int relativeNumber,
        int lastBlock,
        long creationScn,
        long resetlogsScn,
        int resetlogsTime,
        long checkpointScn,
        int checkpointTime,
        boolean wideScns) {
    static final int HEADER_BLOCK = 1;

    private static final int HEADER_TYPE = 0x0B;
    private static final int NUMBER = 52;
    private static final int CREATION_SCN = 100;
    private static final int RESETLOGS_TIME = 112;
    private static final int RESETLOGS_SCN = 116;
    private static final int RELATIVE_NUMBER = 368;
    static final int CHECKPOINT_SCN = 484;
    static final int CHECKPOINT_TIME = 492;
    private static final int BIGFILE_RELATIVE_NUMBER = 1024;

    static Datafile read(Path path) throws IOException {
        try (BlockFile file = new BlockFile(path)) {
            ByteBuffer header = file.read(HEADER_BLOCK);
            if (BlockFormat.type(header) != HEADER_TYPE) {
                throw new IllegalArgumentException(path + " has no datafile header at block 1");
            }
            return new Datafile(
                    path,
                    Origin.of(header),
                    header.getChar(NUMBER),
                    header.getInt(RELATIVE_NUMBER),
                    file.lastBlock(),
                    Scn.read(header, CREATION_SCN),
                    Scn.read(header, RESETLOGS_SCN),
                    header.getInt(RESETLOGS_TIME),
                    Scn.read(header, CHECKPOINT_SCN),
                    header.getInt(CHECKPOINT_TIME),
                    Scn.isWide(header, CHECKPOINT_SCN));
        }
    }

    boolean isBigfile() {
        return relativeNumber >= BIGFILE_RELATIVE_NUMBER;
    }

    /** Whether block numbers run on into the bits that name a smallfile. */
    boolean needsAllAddressBits() {
        return lastBlock >>> BlockFormat.BLOCK_NUMBER_BITS != 0;
    }
}
