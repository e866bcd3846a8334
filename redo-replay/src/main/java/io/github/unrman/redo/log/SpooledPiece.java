package io.github.unrman.redo.log;

import io.github.unrman.block.redo.LogSpool;
import io.github.unrman.redo.sort.ScratchFile;
import java.nio.ByteBuffer;

/** A piece of logs, decoded into a temporary file. */
public final class SpooledPiece implements LogSpool.Copy, AutoCloseable {
    private final ScratchFile file = new ScratchFile();

    @Override
    public void append(byte[] data, int from, int end) {
        file.write(file.reserve(end - from), ByteBuffer.wrap(data, from, end - from));
    }

    @Override
    public String name() {
        return "a decoded piece";
    }

    @Override
    public String identity() {
        return name();
    }

    @Override
    public long size() {
        return file.reserve(0);
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        read(position, ByteBuffer.wrap(into, offset, length));
    }

    @Override
    public void read(long position, ByteBuffer into) {
        file.read(position, into);
    }

    @Override
    public void close() {
        file.close();
    }
}
