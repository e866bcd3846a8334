package io.github.unrman.rman.index;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.envelope.ChunkReader;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.UnitFinder;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.Pool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Decodes the likely next units of a payload on other threads. */
final class UnitsAhead implements AutoCloseable {
    private static final int MAX_AHEAD = 12;
    private static final int FIRST_CAPACITY = 256 << 10;

    /**
     * A whole unit, with what {@link ChunkReader} says after it.
     *
     * @param length negative if it is not sound or is too long to hold, and then says how much was decoded
     */
    record Unit(long place, byte[] plain, int length, long chunkEnd, long nextBlock) {}

    private final UnitFinder finder;
    private final int threads;
    private final int prefix;
    private final Pool<ChunkReader> readers;
    private final Pool<byte[]> buffers = new Pool<>(() -> new byte[FIRST_CAPACITY]);
    private final List<Long> places = new ArrayList<>();

    UnitsAhead(Bytes payload, Framing framing, UnitFinder finder, int threads) {
        this.finder = finder;
        prefix = framing.prefix();
        this.threads = finder.isReliable() ? Math.min(threads, MAX_AHEAD) : 1;
        readers = new Pool<>(() -> new ChunkReader(payload, framing));
    }

    /** Gives the unit at a place and those that seem to follow, until the taker says no or none is left. */
    void decodeFrom(long place, Predicate<Unit> taker) {
        if (threads == 1) {
            boolean unused = taker.test(decode(place));
            return;
        }
        places.clear();
        places.add(place);
        OrderedWork<Unit> work = new OrderedWork<>(Integer.MAX_VALUE, threads, unit -> 1);
        OrderedWork.Worker<Unit> worker = (task, outlet) -> outlet.put(decode(placeOf(task)));
        work.run(threads, () -> worker, unit -> {
            if (unit.place < 0 || !taker.test(unit)) {
                work.stop();
            }
        });
    }

    /** The likely place of the n-th unit from the first, or -1. */
    private synchronized long placeOf(int n) {
        while (places.size() <= n) {
            long last = places.get(places.size() - 1);
            places.add(last < 0 ? -1 : finder.following(last));
        }
        return places.get(n);
    }

    /** Decodes one unit on this thread. */
    Unit decode(long place) {
        ChunkReader reader = readers.take();
        byte[] plain = buffers.take();
        int length = 0;
        try {
            if (place >= 0) {
                reader.start(place);
            }
            while (place >= 0 && length <= Envelope.MAX_CHUNK_BYTES) {
                plain = length < plain.length ? plain : Arrays.copyOf(plain, 2 * length + FIRST_CAPACITY);
                int count = reader.read(plain, length, plain.length - length);
                if (count < 0) {
                    return new Unit(place, plain, length, reader.chunkEnd(), reader.nextBlock());
                }
                length += count;
            }
        } catch (MalformedStream e) {
            // The caller decodes it again by itself, if it turns out to be a true unit.
        } finally {
            readers.give(reader);
        }
        buffers.give(plain);
        return new Unit(place, new byte[0], -1 - length, -1, -1);
    }

    /** Decodes one unit into bytes of its own, which are not to be recycled. */
    Unit decodeToKeep(long place) {
        Unit unit = decode(place);
        byte[] plain = Arrays.copyOf(unit.plain, Math.max(0, unit.length));
        recycle(unit);
        return new Unit(place, plain, unit.length, unit.chunkEnd, unit.nextBlock);
    }

    /** The place of the first unit in the chunk whose prefix starts at a byte. */
    long firstUnit(long chunk) {
        ChunkReader reader = readers.take();
        try {
            return reader.firstUnit(chunk);
        } catch (MalformedStream e) {
            // No unit starts here either, so decoding finds out whether this is the end or damage.
            return (chunk + prefix) * Byte.SIZE;
        } finally {
            readers.give(reader);
        }
    }

    void recycle(Unit unit) {
        if (unit.length >= 0) {
            buffers.give(unit.plain);
        }
    }

    @Override
    public void close() {
        readers.drain(ChunkReader::close);
    }
}
