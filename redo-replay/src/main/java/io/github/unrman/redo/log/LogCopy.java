package io.github.unrman.redo.log;

import io.github.unrman.block.redo.LogBlock;
import io.github.unrman.model.Source;
import io.github.unrman.redo.sort.ScratchFile;
import java.nio.ByteBuffer;
import java.util.List;

/** A log that was compressed, written out so that its records can be read in any order. */
record LogCopy(String name, String identity, long size, ScratchFile file, long start) implements Source {
    private static final int CHUNK_BYTES = 1 << 20;

    static RedoLog of(RedoLog log, ScratchFile file) {
        int blockSize = log.header().blockSize();
        long blocks = log.header().blocks();
        long start = file.reserve(blocks * blockSize);
        byte[] chunk = new byte[CHUNK_BYTES];
        for (long first = LogBlock.FIRST_WITH_RECORDS; first < blocks; first += CHUNK_BYTES / blockSize) {
            int count = (int) Math.min(CHUNK_BYTES / blockSize, blocks - first);
            log.read(first, count, chunk);
            file.write(start + first * blockSize, ByteBuffer.wrap(chunk, 0, count * blockSize));
        }
        Source original = log.copies().get(0);
        return new RedoLog(
                log.header(),
                List.of(new LogCopy(original.name(), original.identity(), blocks * blockSize, file, start)),
                false);
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        read(position, ByteBuffer.wrap(into, offset, length));
    }

    @Override
    public void read(long position, ByteBuffer into) {
        file.read(start + position, into);
    }
}
