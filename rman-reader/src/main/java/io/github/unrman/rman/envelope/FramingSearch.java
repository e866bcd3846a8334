package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tries the framings that a piece might have, and keeps the one whose output is the longest run of valid blocks. */
public final class FramingSearch {
    static final int MAX_PREFIX = 16;
    static final int MAX_CARRIER_HEADER = 128;

    private static final int MAX_PLAIN_SLOTS = 320;
    private static final int MIN_PLAIN_BYTES = 2 << 20;
    private static final int FIRST_REACH = 3;
    private static final int LAST_REACH = 200;
    private static final int MAX_TRIALS = 2000;

    private final Bytes piece;
    private final BlockFormat format;
    private final Consumer<String> log;
    private int trials;
    private long lastTried = -1;

    private FramingSearch(StoredFile file, Consumer<String> log) {
        this.piece = file.bytes();
        this.format = file.format();
        this.log = log;
    }

    /**
     * Searches the first blocks of a piece.
     *
     * @param log takes each hypothesis that was tried, with its outcome
     */
    public static Result find(StoredFile file, Consumer<String> log) {
        FramingSearch search = new FramingSearch(file, log);
        return new Result(search.search(file.head().slot() + 1), search.lastTried);
    }

    /**
     * The outcome of a search.
     *
     * @param framing null if no compressed stream proves itself
     * @param lastTried the last slot in which a stream seemed to begin, or -1
     */
    public record Result(@Nullable Framing framing, long lastTried) {}

    private @Nullable Framing search(int firstSlot) {
        byte[] data = new byte[format.size()];
        Block block = format.at(data, 0);
        Map<Long, Block> lasts = new HashMap<>();
        int limit = Math.max(MAX_PLAIN_SLOTS, MIN_PLAIN_BYTES / format.size());

        for (int slot = firstSlot; slot < limit && trials < MAX_TRIALS; slot++) {
            Arrays.fill(data, (byte) 0);
            if (piece.read((long) slot * format.size(), data, 0, data.length) == 0) {
                break;
            }
            boolean framed = CacheHeader.isFramed(block);
            Block last = framed
                    ? lasts.put(Tag.of(block), block.slice(0, CacheHeader.SIZE).copy())
                    : null;
            boolean plain = (last != null && follows(block, last, slot)) || RedoBlock.isValid(block);
            Framing framing = plain ? null : at(slot, data, framed);
            if (framing != null) {
                return framing;
            }
        }
        return null;
    }

    /** A carrier may look like any block, but not like the next one of a file, unless its own place gives that number. */
    private static boolean follows(Block block, Block last, int slot) {
        int number = Tag.number(block);
        boolean ownPlace = number == slot || number == slot + 1;
        return StoredBlock.isDatafileType(CacheHeader.type(last))
                && (ownPlace
                        ? number == Tag.number(last) + 1 && CacheHeader.type(block) == CacheHeader.type(last)
                        : number > Tag.number(last));
    }

    private @Nullable Framing at(int slot, byte[] data, boolean framed) {
        for (int offset = framed ? CacheHeader.SIZE : 0; offset <= MAX_CARRIER_HEADER + MAX_PREFIX; offset++) {
            boolean possible = offset <= MAX_PREFIX || offset >= CacheHeader.SIZE;
            for (Codec codec : possible ? ChunkStart.codecs(data, offset, format) : List.<Codec>of()) {
                lastTried = slot;
                Framing framing = best(geometries(codec, slot, offset, format.at(data, 0)));
                if (framing != null) {
                    return framing;
                }
            }
        }
        return null;
    }

    private static List<Framing> geometries(Codec codec, int slot, int offset, Block first) {
        if (offset <= MAX_PREFIX) {
            return List.of(new Framing(codec, slot, Framing.Carrier.NONE, offset, null));
        }
        List<Framing> framings = new ArrayList<>();
        for (int prefix = 0; prefix <= MAX_PREFIX; prefix++) {
            int header = offset - prefix;
            if (header >= CacheHeader.SIZE && header <= MAX_CARRIER_HEADER) {
                for (Framing.Carrier carrier : Framing.Carrier.candidates(first, header)) {
                    framings.add(new Framing(codec, slot, carrier, prefix, null));
                }
            }
        }
        return framings;
    }

    /** Several geometries agree on the first kilobytes, so the best are tried further until one is left. */
    private @Nullable Framing best(List<Framing> framings) {
        for (int reach = FIRST_REACH; ; reach *= 8) {
            List<Trial> leaders = new ArrayList<>();
            for (Framing framing : framings) {
                Trial trial = Trial.run(piece, format, framing, reach);
                trials++;
                log.accept(framing + ": " + trial.outcome());
                int lead = leaders.isEmpty() ? 1 : leaders.get(0).score();
                if (trial.score() > lead) {
                    leaders.clear();
                }
                if (trial.score() >= lead) {
                    leaders.add(trial);
                }
            }
            if (leaders.isEmpty()) {
                return null;
            }
            Trial first = leaders.get(0);
            if (leaders.size() == 1 || !first.open() || reach > LAST_REACH) {
                return withLengthField(first);
            }
            framings = leaders.stream().map(Trial::framing).toList();
        }
    }

    /** Lengths only let threads work ahead: each chunk is still decoded to its own end. */
    private Framing withLengthField(Trial trial) {
        Framing framing = trial.framing();
        if (framing.prefix() < Integer.BYTES || framing.codec().hasBlocks()) {
            return framing;
        }
        long end = trial.firstChunkEnd() >= 0 ? trial.firstChunkEnd() : firstChunkEnd(framing);
        byte[] prefix = framing.payload(piece, format).copy(0, framing.prefix());
        for (int offset = 0; offset <= prefix.length - Integer.BYTES; offset++) {
            for (int variant = 0; variant < 4; variant++) {
                var field = new Framing.LengthField(offset, variant % 2 == 0, variant < 2 ? 0 : prefix.length);
                if (field.read(prefix, 0) == end - prefix.length) {
                    return new Framing(
                            framing.codec(), framing.firstSlot(), framing.carrier(), framing.prefix(), field);
                }
            }
        }
        return framing;
    }

    private long firstChunkEnd(Framing framing) {
        byte[] plain = new byte[BlockFormat.LARGEST];
        try (ChunkReader reader = new ChunkReader(framing.payload(piece, format), framing)) {
            reader.start(reader.firstUnit(0));
            long total = 0;
            for (int count = 0; count >= 0 && total <= Envelope.MAX_CHUNK_BYTES; total += count) {
                count = reader.read(plain, 0, plain.length);
            }
            return reader.chunkEnd();
        } catch (MalformedStream e) {
            return -1;
        }
    }
}
