package io.github.unrman.rman;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.Spool;
import java.nio.ByteBuffer;

/** Takes every piece that it is offered, up to so many bytes of each. */
record MemorySpool(int room) implements Spool {
    @Override
    public Copy ofLogs(LogHeader first) {
        return ofStream(0);
    }

    @Override
    public Copy ofStream(long least) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(room);
        return new Copy() {
            @Override
            public synchronized void append(byte[] data, int from, int end) {
                if (end - from <= bytes.remaining()) {
                    bytes.put(data, from, end - from);
                } else {
                    bytes.limit(bytes.position());
                }
            }

            @Override
            public String name() {
                return "copy";
            }

            @Override
            public synchronized long size() {
                return bytes.position();
            }

            @Override
            public String identity() {
                return name();
            }

            @Override
            public synchronized void read(long position, byte[] into, int offset, int length) {
                bytes.get((int) position, into, offset, length);
            }
        };
    }
}
