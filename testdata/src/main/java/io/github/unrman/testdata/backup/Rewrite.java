package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;

/** A day in the life of a large datafile, in place and so in seconds: some blocks are written again, with the same rows. */
public final class Rewrite {
    private static final int DATA = 0x06;
    private static final int SCN_WRAP = 12;
    private static final int SECONDS_PER_DAY = 86_400;

    private Rewrite() {}

    /** Moves the checkpoint on by a day and some SCNs, and gives a seeded one in so many data blocks an SCN between. */
    public static void nextDay(Path path, long scns, int oneIn, long seed) throws IOException {
        Datafile datafile = Datafile.read(path);
        long changed = datafile.checkpointScn() + 1;
        SplittableRandom random = new SplittableRandom(seed);
        try (BlockFile file = new BlockFile(path);
                FileChannel out = FileChannel.open(path, StandardOpenOption.WRITE)) {
            ByteBuffer header = file.read(Datafile.HEADER_BLOCK);
            Scn.write(header, Datafile.CHECKPOINT_SCN, datafile.checkpointScn() + scns, datafile.wideScns(), 0);
            header.putInt(Datafile.CHECKPOINT_TIME, datafile.checkpointTime() + SECONDS_PER_DAY);
            write(BlockFormat.withChecksum(header), Datafile.HEADER_BLOCK, out);
            for (int number = 2; number <= datafile.lastBlock(); number += random.nextInt(1, 2 * oneIn)) {
                ByteBuffer block = file.read(number);
                if (BlockFormat.type(block) == DATA) {
                    block.putInt(BlockFormat.SCN_BASE, (int) changed).putShort(SCN_WRAP, (short) (changed >>> 32));
                    write(BlockFormat.sealed(block), number, out);
                }
            }
        }
    }

    private static void write(ByteBuffer block, int number, FileChannel out) throws IOException {
        for (block.clear(); block.hasRemaining(); ) {
            out.write(block, (long) number * block.capacity() + block.position());
        }
    }
}
