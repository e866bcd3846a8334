package io.github.unrman.rman.index;

import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.envelope.ChunkReader;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.DecodedBytes;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.StreamCursor;
import java.util.Arrays;
import java.util.List;

/** The plain bytes of a piece's compressed part, by way of its restart points. What was lost reads as zeros. */
final class StreamBytes extends DecodedBytes {
    private static final long LONGEST_RESTARTABLE = 32 << 20;

    private final Bytes payload;
    private final Framing framing;
    private final List<RestartPoint> stretches;
    private final boolean forwardOnly;

    StreamBytes(Bytes payload, Framing framing, List<RestartPoint> stretches, StreamCache cache) {
        super(cache);
        this.payload = payload;
        this.framing = framing;
        this.stretches = stretches;
        long longest = 0;
        for (RestartPoint stretch : stretches) {
            longest = Math.max(longest, stretch.end() - stretch.start());
        }
        forwardOnly = payload.forwardOnly() || stretches.size() == 1 || longest > LONGEST_RESTARTABLE;
    }

    long length() {
        return stretches.isEmpty() ? 0 : stretches.get(stretches.size() - 1).end();
    }

    @Override
    public boolean forwardOnly() {
        return forwardOnly;
    }

    @Override
    public long nextRestart(long position) {
        int next = lastStartingBy(position - 1) + 1;
        return forwardOnly
                ? position
                : next < stretches.size() ? stretches.get(next).start() : Long.MAX_VALUE / 2;
    }

    /** Its indexer has no more than the framing to leave pages under. */
    @Override
    protected Object name() {
        return framing;
    }

    @Override
    protected long restartBefore(long position) {
        int stretch = lastStartingBy(position);
        return stretch < 0 ? 0 : stretches.get(stretch).start();
    }

    @Override
    protected StreamCursor open(long restart) {
        return new Decoding(restart);
    }

    private int lastStartingBy(long position) {
        int low = 0;
        for (int high = stretches.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (stretches.get(middle).start() <= position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    private final class Decoding implements StreamCursor {
        private final ChunkReader reader = new ChunkReader(payload, framing);
        private long position;
        private int stretch;
        private boolean started;
        private boolean failed;

        Decoding(long restart) {
            position = restart;
            stretch = Math.max(0, lastStartingBy(restart));
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int done = 0;
            while (done < length && stretch < stretches.size()) {
                RestartPoint current = stretches.get(stretch);
                boolean before = position < current.start();
                int count = (int) Math.min(length - done, (before ? current.start() : current.end()) - position);
                if (count <= 0) {
                    stretch++;
                    started = false;
                    failed = false;
                    continue;
                }
                int decoded = before || failed ? 0 : decode(current, into, offset + done, count);
                if (decoded == 0) {
                    Arrays.fill(into, offset + done, offset + done + count, (byte) 0);
                }
                done += decoded == 0 ? count : decoded;
                position += decoded == 0 ? count : decoded;
            }
            return done;
        }

        /** Returns 0 if the piece has changed since it was indexed. Its blocks then fail their checks. */
        private int decode(RestartPoint current, byte[] into, int offset, int length) {
            try {
                if (!started) {
                    reader.start(current.unit());
                    started = true;
                }
                int count;
                while ((count = reader.read(into, offset, length)) < 0) {
                    reader.start(reader.nextUnit());
                }
                return count;
            } catch (MalformedStream e) {
                failed = true;
                return 0;
            }
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
