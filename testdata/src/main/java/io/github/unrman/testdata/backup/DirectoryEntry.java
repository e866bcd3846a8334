package io.github.unrman.testdata.backup;

/** What a set's directory says of one file. The number is a datafile's absolute number, and 0 for other files. */
record DirectoryEntry(
        int number,
        int blocks,
        int level,
        long creationScn,
        long resetlogsScn,
        int resetlogsTime,
        long startScn,
        long checkpointScn,
        int checkpointTime,
        boolean wideScns) {
    static final int NOT_INCREMENTAL = -1;

    static DirectoryEntry of(Datafile file, int level, long startScn) {
        return new DirectoryEntry(
                file.number(),
                file.lastBlock(),
                level,
                file.creationScn(),
                file.resetlogsScn(),
                file.resetlogsTime(),
                startScn,
                file.checkpointScn(),
                file.checkpointTime(),
                file.wideScns());
    }

    static DirectoryEntry ofOtherFile(int blocks) {
        return new DirectoryEntry(0, blocks, NOT_INCREMENTAL, 0, 0, 0, 0, 0, 0, false);
    }
}
