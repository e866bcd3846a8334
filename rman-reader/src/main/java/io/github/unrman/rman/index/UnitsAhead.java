package io.github.unrman.rman.index;

import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.envelope.ChunkReader;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.UnitFinder;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.io.Workers;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the likely next units of a payload on other threads. */
final class UnitsAhead implements AutoCloseable {
    private static final int MAX_AHEAD = 12;
    private static final int FIRST_CAPACITY = 256 << 10;

    /** A whole unit, with what {@link ChunkReader} says after it. */
    record Unit(byte[] plain, int length, long chunkEnd, long nextBlock) {}

    private final UnitFinder finder;
    private final Workers.Line<Unit> line;
    private final ArrayDeque<Long> places = new ArrayDeque<>();
    private final Pool<ChunkReader> readers;
    private final Pool<byte[]> buffers = new Pool<>(() -> new byte[FIRST_CAPACITY]);
    private final int depth;

    UnitsAhead(Bytes payload, Framing framing, UnitFinder finder, Workers workers) {
        this.finder = finder;
        line = workers.line();
        readers = new Pool<>(() -> new ChunkReader(payload, framing));
        depth = workers.threads() > 1 && finder.isReliable() ? Math.min(MAX_AHEAD, 2 * workers.threads()) : 1;
    }

    /** The unit at a place, or null if it is not sound or is too long to hold. */
    @Nullable
    Unit take(long place) {
        while (!places.isEmpty() && places.getFirst() != place) {
            places.removeFirst();
            line.drop();
        }
        while (line.size() < depth) {
            long next = places.isEmpty() ? place : finder.following(places.getLast());
            if (next < 0) {
                break;
            }
            places.add(next);
            line.add(() -> decode(next));
        }
        places.removeFirst();
        Unit unit = line.take();
        return unit.length < 0 ? null : unit;
    }

    /** Decodes one unit on this thread. Its length is negative if it failed, and then says how much was decoded. */
    Unit decode(long place) {
        ChunkReader reader = readers.take();
        byte[] plain = buffers.take();
        int length = 0;
        try {
            reader.start(place);
            while (length <= Envelope.MAX_CHUNK_BYTES) {
                plain = length < plain.length ? plain : Arrays.copyOf(plain, 2 * length + FIRST_CAPACITY);
                int count = reader.read(plain, length, plain.length - length);
                if (count < 0) {
                    return new Unit(plain, length, reader.chunkEnd(), reader.nextBlock());
                }
                length += count;
            }
        } catch (MalformedStream e) {
            // The caller decodes it again by itself, if it turns out to be a true unit.
        } finally {
            readers.give(reader);
        }
        buffers.give(plain);
        return new Unit(new byte[0], -1 - length, -1, -1);
    }

    void recycle(Unit unit) {
        if (unit.length >= 0) {
            buffers.give(unit.plain);
        }
    }

    @Override
    public void close() {
        line.close();
        readers.drain(ChunkReader::close);
    }
}
