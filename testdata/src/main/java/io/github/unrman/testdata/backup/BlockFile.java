package io.github.unrman.testdata.backup;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Reads a datafile or log by block number, through a window that suits rising numbers. */
final class BlockFile implements Closeable {
    private static final int WINDOW_BYTES = 128 * 1024;

    private final Path path;
    private final FileChannel channel;
    private final BlockFormat format;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
    private long windowStart;

    BlockFile(Path path) throws IOException {
        this.path = path;
        channel = FileChannel.open(path);
        try {
            ByteBuffer zero = ByteBuffer.allocate(BlockFormat.ZERO_FIELD_BYTES);
            copy(0, zero);
            format = BlockFormat.declaredBy(zero, path.toString());
        } catch (IOException | IllegalArgumentException e) {
            channel.close();
            throw e;
        }
    }

    BlockFormat format() {
        return format;
    }

    /** The number of the last block. */
    int lastBlock() throws IOException {
        return Math.toIntExact(channel.size() / format.size() - 1);
    }

    ByteBuffer read(int number) throws IOException {
        return read(number, format.allocate());
    }

    ByteBuffer read(int number, ByteBuffer block) throws IOException {
        copy((long) number * format.size(), block);
        return block;
    }

    private void copy(long position, ByteBuffer target) throws IOException {
        if (position < windowStart || position + target.capacity() > windowStart + window.limit()) {
            windowStart = position;
            window.clear();
            while (window.position() < target.capacity()) {
                if (channel.read(window, position + window.position()) < 0) {
                    throw new EOFException(path + " ends before byte " + (position + target.capacity()));
                }
            }
            window.flip();
        }
        target.put(0, window, (int) (position - windowStart), target.capacity());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
