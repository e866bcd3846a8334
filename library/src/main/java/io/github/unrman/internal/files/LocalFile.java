package io.github.unrman.internal.files;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A source on a local or mounted file system. It is never opened for writing. */
record LocalFile(Path path, long size, String identity, ChannelPool channels) implements Source {
    /**
     * The JDK fills an array through a native buffer of the size asked for; a small one stays in the processor's cache.
     */
    private static final int STEP = 256 << 10;

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        read(position, ByteBuffer.wrap(into, offset, length));
    }

    @Override
    public void read(long position, ByteBuffer into) {
        int first = into.position();
        int length = into.remaining();
        int step = into.isDirect() ? length : STEP;
        try {
            FileChannel channel = channels.borrow(path);
            try {
                for (int done = 0; done < length; ) {
                    int count = channel.read(into.limit(first + done + Math.min(step, length - done)), position + done);
                    if (count < 0) {
                        throw Refusal.of(
                                Reason.DAMAGED,
                                path + " ends before byte " + (position + length)
                                        + "; it is cut short, or it changed while it was read");
                    }
                    done += count;
                }
            } finally {
                channels.giveBack(path, channel);
            }
        } catch (IOException e) {
            throw IoFailure.reading(path + " at byte " + position, e);
        }
    }
}
