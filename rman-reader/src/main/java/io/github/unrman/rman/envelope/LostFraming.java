package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.BlockDecoder;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.MalformedStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the framing of a stream whose start is destroyed, from any unit further on that still decodes. */
public final class LostFraming {
    private static final int SEARCHED_BYTES = 12 << 20;
    private static final int WINDOW = 1 << 20;
    private static final int MAX_CANDIDATES = 40;
    private static final int UNITS_TRIED = 6;
    /** Behind longer prefixes the indexer has to search for each chunk, as it does after damage. */
    static final int USUAL_PREFIX = 16;

    private final StoredFile file;
    private final BlockFormat format;
    private final TrialBudget budget;
    private final long firstSlot;
    private final Map<Codec, BlockDecoder> markers = new EnumMap<>(Codec.class);
    private byte[] plain = new byte[0];
    private int candidates;

    private LostFraming(StoredFile file, long firstSlot) {
        this.firstSlot = firstSlot;
        this.file = file;
        format = file.format();
        budget = new TrialBudget(file);
    }

    /** Searches from a slot on. Those before it are known to be plain. */
    public static @Nullable Framing find(StoredFile file, long firstSlot) {
        return new LostFraming(file, firstSlot).search();
    }

    private @Nullable Framing search() {
        long from = firstSlot * format.size();
        for (long start = from; start < Math.min(file.source().size(), from + SEARCHED_BYTES); start += WINDOW) {
            byte[] data = file.bytes().copy(start, WINDOW + format.size());
            for (Codec codec : Codec.values()) {
                for (long bit = next(codec, data, 0); bit >= 0; bit = next(codec, data, bit + 1)) {
                    if (candidates++ == MAX_CANDIDATES || budget.isSpent()) {
                        return null;
                    }
                    Framing framing = at(codec, start * Byte.SIZE + bit);
                    budget.settle(framing == null);
                    if (framing != null) {
                        return framing;
                    }
                }
            }
        }
        return null;
    }

    private long next(Codec codec, byte[] data, long fromBit) {
        int end = Math.min(data.length, WINDOW + ChunkStart.BYTES);
        if (codec.hasBlocks()) {
            return markers.computeIfAbsent(codec, Codec::newBlockDecoder).findBlock(data, fromBit, end);
        }
        for (int at = (int) ((fromBit + Byte.SIZE - 1) / Byte.SIZE); at <= end - ChunkStart.BYTES; at++) {
            // Each carrier's header looks like the first literals of an LZO chunk.
            if (ChunkStart.mayBe(codec, data, at, format)
                    && (codec != Codec.LZO || (at + 1) % format.size() != 0)
                    && ChunkStart.opens(codec, data, at, format)) {
                return (long) at * Byte.SIZE;
            }
        }
        return -1;
    }

    private @Nullable Framing at(Codec codec, long bit) {
        long slot = bit / Byte.SIZE / format.size();
        long bitInSlot = bit - slot * format.size() * Byte.SIZE;
        Block carrier =
                format.at(Arrays.copyOf(file.bytes().copy(slot * format.size(), format.size()), format.size()), 0);
        CarrierHeaders headers = CarrierHeaders.of(file, slot, (int) (bitInSlot / Byte.SIZE));
        List<Framing> prefixed = new ArrayList<>();
        List<Framing> tied = leaders(geometries(codec, slot, carrier, headers.likely()), bitInSlot, 1);
        // A unit that crosses into the next slot decodes under one geometry alone.
        if (tied.size() != 1) {
            tied = leaders(geometries(codec, slot, carrier, headers.all()), bitInSlot, 1);
        }
        if (tied.size() > MAX_CANDIDATES) {
            // The unit ends within its slot, and so fits any header.
            tied.removeIf(each -> each.carrier().header() > 0
                    && !headers.likely().contains(each.carrier().header()));
        }
        for (Framing framing : tied) {
            for (int prefix = 0; prefix <= USUAL_PREFIX; prefix++) {
                prefixed.add(new Framing(codec, slot, framing.carrier(), prefix));
            }
        }
        List<Framing> best = leaders(prefixed, bitInSlot, UNITS_TRIED);
        return best.isEmpty()
                ? null
                : new Framing(
                        codec,
                        firstCarrier(slot, carrier),
                        best.get(0).carrier(),
                        best.get(0).prefix());
    }

    private static List<Framing> geometries(Codec codec, long slot, Block carrier, List<Integer> headers) {
        List<Framing> framings = new ArrayList<>(List.of(new Framing(codec, slot, Framing.Carrier.NONE, 0)));
        for (int header : headers) {
            for (Framing.Carrier each : Framing.Carrier.candidates(carrier, header)) {
                framings.add(new Framing(codec, slot, each, 0));
            }
        }
        return framings;
    }

    private List<Framing> leaders(List<Framing> framings, long bitInSlot, int units) {
        List<Framing> leaders = new ArrayList<>();
        int lead = 1;
        for (Framing framing : framings) {
            int score = score(framing, bitInSlot - (long) framing.carrier().header() * Byte.SIZE, units);
            if (score > lead) {
                leaders.clear();
                lead = score;
            }
            if (score == lead) {
                leaders.add(framing);
            }
        }
        return leaders;
    }

    /** The count of valid blocks in the first few units from a place. */
    private int score(Framing framing, long place, int units) {
        plain = plain.length > 0 ? plain : new byte[Envelope.MAX_CHUNK_BYTES];
        int score = 0;
        try (ChunkReader reader = new ChunkReader(framing.payload(budget, format), framing)) {
            for (int unit = 0, chunks = 0; chunks < units && unit < 4 * units - 3; unit++) {
                reader.start(unit == 0 ? place : reader.nextUnit());
                int length = 0;
                for (int count; (count = reader.read(plain, length, plain.length - length)) >= 0; ) {
                    if ((length += count) == plain.length) {
                        return score + soundBlocks(length);
                    }
                }
                score += soundBlocks(length);
                chunks += reader.chunkEnd() >= 0 ? 1 : 0;
            }
        } catch (MalformedStream e) {
            // The score so far stands.
        }
        return score;
    }

    private int soundBlocks(int length) {
        int sound = 0;
        for (int at = format.alignment(plain, length); at >= 0 && at + format.size() <= length; at += format.size()) {
            sound += StoredBlock.of(format.at(plain, at)).isSound() ? 1 : 0;
        }
        return sound;
    }

    /** Goes back over everything that is not a plain block. */
    private long firstCarrier(long slot, Block carrier) {
        long first = slot;
        for (; first > Math.max(firstSlot, file.head().slot() + 1); first--) {
            Block before = format.at(file.bytes().copy((first - 1) * format.size(), format.size()), 0);
            boolean alike =
                    CacheHeader.type(before) == CacheHeader.type(carrier) && LaneTag.of(before) == LaneTag.of(carrier);
            if (StoredBlock.of(before).isSound() && !(alike && CacheHeader.isFramed(carrier))) {
                break;
            }
        }
        return first;
    }
}
