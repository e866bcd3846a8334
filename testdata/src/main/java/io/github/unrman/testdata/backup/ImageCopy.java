package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;

/** A datafile as BACKUP AS COPY leaves it: the same blocks, with a tag in the header. */
final class ImageCopy {
    private ImageCopy() {}

    /** Blocks that the choice does not read become holes. */
    static void write(Datafile datafile, BlockChoice choice, String tag, Path target) throws IOException {
        try (BlockFile file = new BlockFile(datafile.path());
                FileChannel out = FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            BitSet blocks = choice.candidates(datafile, file);
            blocks.set(0, Datafile.HEADER_BLOCK + 1);
            blocks.set(datafile.lastBlock());
            ByteBuffer block = file.format().allocate();
            for (int number = 0; number >= 0; number = blocks.nextSetBit(number + 1)) {
                file.read(number, block.clear());
                if (number == Datafile.HEADER_BLOCK) {
                    Origin.putTag(block, tag);
                    BlockFormat.withChecksum(block);
                }
                while (block.hasRemaining()) {
                    out.write(block, (long) number * block.capacity() + block.position());
                }
            }
        }
    }
}
