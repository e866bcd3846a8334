package io.github.unrman.internal.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Keeps a few files open between reads, so that a folder may hold more pieces than a process may open. */
final class ChannelPool implements AutoCloseable {
    private static final int MAX_IDLE = 128;

    private record Idle(Path path, FileChannel channel) {}

    private final Deque<Idle> newestFirst = new ArrayDeque<>();

    /** A channel for the caller alone. */
    FileChannel borrow(Path path) throws IOException {
        synchronized (this) {
            for (Iterator<Idle> each = newestFirst.iterator(); each.hasNext(); ) {
                Idle idle = each.next();
                if (idle.path().equals(path)) {
                    each.remove();
                    return idle.channel();
                }
            }
        }
        return FileChannel.open(path);
    }

    synchronized void giveBack(Path path, FileChannel channel) {
        if (channel.isOpen()) {
            newestFirst.addFirst(new Idle(path, channel));
        }
        closeAllBut(MAX_IDLE);
    }

    @Override
    public synchronized void close() {
        closeAllBut(0);
    }

    private void closeAllBut(int count) {
        while (newestFirst.size() > count) {
            Idle oldest = newestFirst.removeLast();
            try {
                oldest.channel().close();
            } catch (IOException e) {
                throw IoFailure.reading(oldest.path(), e);
            }
        }
    }
}
