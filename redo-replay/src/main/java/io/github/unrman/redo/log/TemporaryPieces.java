package io.github.unrman.redo.log;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.Spool;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.sort.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decoded pieces in temporary files, until it is closed. It is safe for many threads. */
public final class TemporaryPieces implements Spool, AutoCloseable {
    /** Each holds a file open. */
    private static final int MAX_PIECES = 256;

    /** Shorter streams are decoded again in no time, or stay in memory. */
    private static final long LEAST_STREAM_BYTES = 32 << 20;

    private static final int SHARE_OF_LOGS = 2;
    private static final int SHARE_OF_STREAMS = 4;

    private final List<ScratchFile> files = new ArrayList<>();
    private final @Nullable Long freeRoom;
    private Predicate<LogHeader> wanted = log -> false;
    private @Nullable AtomicLong roomForLogs;
    private @Nullable AtomicLong roomForStreams;

    public TemporaryPieces() {
        this(null);
    }

    /** With null, the disk is asked. */
    TemporaryPieces(@Nullable Long freeRoom) {
        this.freeRoom = freeRoom;
    }

    /** Says which logs may be replayed. */
    public synchronized void expect(Predicate<LogHeader> logs) {
        wanted = logs;
    }

    /** Those before a gap or of another database are not replayed, so room must be left for the replay's own files. */
    @Override
    public synchronized @Nullable Copy ofLogs(LogHeader first) {
        if (!wanted.test(first)) {
            return null;
        }
        if (roomForLogs == null) {
            roomForLogs = new AtomicLong(freeRoom() / SHARE_OF_LOGS);
        }
        return open(roomForLogs, false);
    }

    /**
     * A stream may never be read again, so its copy must cost little. The heap's limit stands for what the system can
     * cache without waiting for its disk.
     */
    @Override
    public synchronized @Nullable Copy ofStream(long bytes) {
        if (bytes < LEAST_STREAM_BYTES) {
            return null;
        }
        if (roomForStreams == null) {
            roomForStreams = new AtomicLong(
                    Math.min(freeRoom() / SHARE_OF_STREAMS, Runtime.getRuntime().maxMemory()));
        }
        return bytes <= roomForStreams.get() ? open(roomForStreams, true) : null;
    }

    @Override
    public synchronized void close() {
        files.forEach(ScratchFile::close);
    }

    private long freeRoom() {
        return freeRoom != null ? freeRoom : ScratchFile.freeRoom();
    }

    private @Nullable Copy open(AtomicLong room, boolean startIsOfUse) {
        if (files.size() == MAX_PIECES) {
            return null;
        }
        files.add(new ScratchFile());
        return new Piece(files.get(files.size() - 1), room, startIsOfUse);
    }

    private static final class Piece implements Copy {
        private final ScratchFile file;
        private final AtomicLong room;
        private final boolean startIsOfUse;
        private volatile long size;
        private boolean full;

        Piece(ScratchFile file, AtomicLong room, boolean startIsOfUse) {
            this.startIsOfUse = startIsOfUse;
            this.file = file;
            this.room = room;
        }

        @Override
        public synchronized void append(byte[] data, int from, int end) {
            full = full || room.addAndGet(from - end) < 0;
            try {
                if (!full) {
                    file.write(size, ByteBuffer.wrap(data, from, end - from));
                    size += end - from;
                }
            } catch (Refusal noRoom) {
                full = true;
            }
            // A piece of logs counts only whole, and a replay that copies them again needs the room.
            if (full && !startIsOfUse) {
                size = 0;
                file.close();
            }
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
            return size;
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            read(position, ByteBuffer.wrap(into, offset, length));
        }

        @Override
        public void read(long position, ByteBuffer into) {
            file.read(position, into);
        }
    }
}
