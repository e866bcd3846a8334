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

/** Tries the framings that a piece might have, and keeps the one whose output is best proved to be blocks. */
public final class FramingSearch {
    /** Before a piece is read as plain blocks, only this much of it is searched. */
    private static final int FIRST_LOOK_SLOTS = 320;

    private static final int FURTHER_LOOK_SLOTS = 4096;

    /** In a block that may well be a datafile's, the first look goes only this far. */
    private static final int FIRST_LOOK_BYTES = 160;

    private static final byte[] PADDING = new byte[32];
    private static final int FIRST_REACH = 3;
    private static final int LAST_REACH = 200;
    /** Ciphertext is given up after this many slots. */
    private static final int MAX_NOISY_SLOTS = 48;

    private final StoredFile file;
    private final Bytes piece;
    private final TrialBudget budget;
    private final BlockFormat format;
    private final PrefixSlots prefixSlots;
    private final Consumer<String> log;
    private int noisySlots;
    private long lastTried = -1;

    private FramingSearch(StoredFile file, Consumer<String> log) {
        this.file = file;
        this.budget = new TrialBudget(file);
        this.piece = budget.uncounted();
        this.format = file.format();
        this.prefixSlots = new PrefixSlots(piece, format);
        this.log = log;
    }

    /**
     * Searches the first blocks of a piece.
     *
     * @param log takes each hypothesis that was tried, with its outcome
     */
    public static Result find(StoredFile file, Consumer<String> log) {
        FramingSearch search = new FramingSearch(file, log);
        return new Result(search.search(file.head().slot() + 1L, FIRST_LOOK_SLOTS, false), search.lastTried);
    }

    /** Searches as far as plain blocks may well precede a stream, with no index to show where they end. */
    static @Nullable Framing findFurther(StoredFile file) {
        return new FramingSearch(file, hypothesis -> {}).search(file.head().slot() + 1L, FURTHER_LOOK_SLOTS, false);
    }

    /** Searches the rest of a piece, from a slot at which its plain blocks seem to end. */
    public static @Nullable Framing findFrom(StoredFile file, long slot, Consumer<String> log) {
        return new FramingSearch(file, log).search(slot, Long.MAX_VALUE, true);
    }

    /**
     * The outcome of a search.
     *
     * @param framing null if no compressed stream proves itself
     * @param lastTried the last slot in which a stream seemed to begin, or -1
     */
    public record Result(@Nullable Framing framing, long lastTried) {}

    private @Nullable Framing search(long firstSlot, long limit, boolean thorough) {
        byte[] data = new byte[format.size()];
        Block block = format.at(data, 0);
        Map<Long, Block> lasts = new HashMap<>();
        for (long slot = firstSlot; slot < limit && noisySlots < MAX_NOISY_SLOTS && !budget.isSpent(); slot++) {
            Arrays.fill(data, (byte) 0);
            if (piece.read(slot * format.size(), data, 0, data.length) == 0) {
                break;
            }
            boolean framed = CacheHeader.isFramed(block);
            Block last = framed
                    ? lasts.put(
                            LaneTag.of(block), block.slice(0, CacheHeader.SIZE).copy())
                    : null;
            // A carrier may have the type of redo, but not its log sequence.
            boolean plain = (last != null && follows(block, last, slot))
                    || (RedoBlock.isValid(block) && RedoBlock.sequence(block) != 0);
            Framing framing = plain
                    ? null
                    : in(
                            slot,
                            data,
                            thorough || !framed || !StoredBlock.of(block).familiar());
            if (framing != null) {
                return framing;
            }
        }
        return null;
    }

    /** A carrier may look like any block, but not like the next one of a file, unless its own place gives that number. */
    private static boolean follows(Block block, Block last, long slot) {
        int number = LaneTag.number(block);
        boolean ownPlace = number == slot || number == slot + 1;
        return StoredBlock.mayBeOfDatafile(last)
                && CacheHeader.scn(last) != 0
                && (ownPlace
                        ? number == LaneTag.number(last) + 1 && CacheHeader.type(block) == CacheHeader.type(last)
                        : number > LaneTag.number(last));
    }

    private @Nullable Framing in(long slot, byte[] data, boolean wholeSlot) {
        boolean framed = CacheHeader.isFramed(format.at(data, 0));
        // A chunk may start in the slot's last bytes, so the tests get to see what follows.
        byte[] longer = Arrays.copyOf(
                piece.copy(slot * data.length, data.length + FIRST_LOOK_BYTES), data.length + FIRST_LOOK_BYTES);
        List<Start> unproved = new ArrayList<>();
        int promising = 0;
        int end = wholeSlot ? data.length : FIRST_LOOK_BYTES;
        // A directory block with no tail has a cache header too.
        boolean headed = framed || StoredBlock.of(format.at(data, 0)).kind() == StoredBlock.Kind.OTHER;
        for (int offset = headed ? CacheHeader.SIZE : 0; offset < end; offset++) {
            if (longer[offset] == 0 && longer[offset + 1] == 0) {
                offset = endOfZeros(longer, offset);
            }
            for (Codec codec : offset < end ? ChunkStart.codecs(longer, offset, format) : List.<Codec>of()) {
                lastTried = offset < FIRST_LOOK_BYTES ? slot : lastTried;
                Start start = new Start(codec, slot, offset, format.at(data, 0));
                FramingTrial trial = attempt(start, headers(start).likely());
                if (trial != null && trial.proved()) {
                    return withLengthField(trial);
                }
                // A chance likeness in a directory or a half-empty block is not worth hundreds of trials.
                if (trial != null || offset < FIRST_LOOK_BYTES || isFull(data)) {
                    unproved.add(trial != null ? promising++ : unproved.size(), start);
                }
            }
        }
        for (Start start : unproved) {
            FramingTrial trial = attempt(start, headers(start).all());
            if (trial != null) {
                return withLengthField(trial);
            }
        }
        noisySlots += wholeSlot && !framed && Entropy.isNoise(data) ? 1 : 0;
        return null;
    }

    /** A stream that goes on in the next slot fills this one to its tail. */
    static boolean isFull(byte[] slot) {
        int end = slot.length - CacheHeader.TAIL_SIZE;
        return !Arrays.equals(slot, end - PADDING.length, end, PADDING, 0, PADDING.length);
    }

    /** No chunk starts with more than a few zeros. */
    private static int endOfZeros(byte[] data, int from) {
        int end = from;
        while (end < data.length && data[end] == 0) {
            end++;
        }
        return Math.max(from, end - ChunkStart.BYTES);
    }

    private CarrierHeaders headers(Start start) {
        boolean mayBeCarrier = start.offset < FIRST_LOOK_BYTES || format.fits(start.first.u8(CacheHeader.FORMAT));
        return CarrierHeaders.of(file, start.slot, mayBeCarrier ? start.offset : 0);
    }

    /** Where a chunk seems to start. What precedes it in its slot is a carrier's header, a prefix, or both. */
    private record Start(Codec codec, long slot, int offset, Block first) {
        List<Framing> geometries(List<Integer> headers) {
            List<Framing> framings = new ArrayList<>();
            // Where the stream ends in its first slot all readings tie, and then the shortest prefix is taken.
            for (int i = headers.size() - 1; i >= 0; i--) {
                for (Framing.Carrier carrier : Framing.Carrier.candidates(first, headers.get(i))) {
                    framings.add(new Framing(codec, slot, carrier, offset - carrier.header()));
                }
            }
            if (!CacheHeader.isFramed(first)) {
                boolean headed = CacheHeader.sizeOfFormat(first.u8(CacheHeader.FORMAT)) == first.size();
                framings.add(headed ? framings.size() : 0, new Framing(codec, slot, Framing.Carrier.NONE, offset));
            }
            return framings;
        }
    }

    private @Nullable FramingTrial attempt(Start start, List<Integer> headers) {
        FramingTrial trial = budget.isOverdrawn() ? null : best(start.geometries(headers));
        budget.settle(trial == null);
        return trial;
    }

    /** A trial that goes on, if it fails after its first chunk, with the distance at which the second is found. */
    private FramingTrial run(Framing framing, int reach) {
        FramingTrial trial = FramingTrial.run(budget, format, framing, reach);
        // The zeros of a long prefix pass for the start of an LZO chunk, which gives noise.
        boolean noisy = framing.codec() == Codec.LZO && trial.chunks() > 0 && !trial.proved();
        if ((noisy || (trial.chunks() == 1 && !trial.open())) && trial.score() > 0) {
            FramingTrial spaced = FramingTrial.withNextChunk(budget, format, trial, reach);
            trial = spaced.score() > trial.score() ? spaced : trial;
        }
        log.accept(trial.framing() + ": " + trial.outcome());
        return trial;
    }

    /** Several geometries agree on the first kilobytes, so the best are tried further until one is left. */
    private @Nullable FramingTrial best(List<Framing> framings) {
        for (int reach = FIRST_REACH; ; reach *= 8) {
            List<FramingTrial> trials = new ArrayList<>();
            for (Framing framing : framings) {
                FramingTrial trial = run(framing, reach);
                if (trial.endless()) {
                    return trial;
                }
                trials.add(trial);
            }
            List<FramingTrial> leaders = leaders(trials);
            if (leaders.isEmpty()) {
                return null;
            }
            FramingTrial first = firstOrWhole(leaders.get(0), trials);
            // A trial that has met no fault yet may overtake one that has stopped.
            List<FramingTrial> going = first.open()
                    ? leaders
                    : leaders(trials.stream()
                            .filter(trial -> trial.open() && trial.proved())
                            .toList());
            // Only the distance to a second chunk shows a prefix that began in an earlier slot.
            boolean settled = first.open()
                    && leaders.size() == 1
                    && (first.chunks() > 0 || !prefixSlots.mayPrecede(first.framing()));
            if (going.isEmpty() || settled || reach > LAST_REACH) {
                return first;
            }
            framings = trials.stream()
                    .filter(trial -> trial.equals(first) || going.contains(trial))
                    .map(FramingTrial::framing)
                    .toList();
        }
    }

    /** A header's zeros, if taken for payload, lengthen an LZO match, and so give more blocks than the whole stream has. */
    private static FramingTrial firstOrWhole(FramingTrial first, List<FramingTrial> trials) {
        List<FramingTrial> whole = leaders(
                trials.stream().filter(trial -> trial.proved() && !trial.open()).toList());
        return first.proved() || first.open() || whole.isEmpty() ? first : whole.get(0);
    }

    private static List<FramingTrial> leaders(List<FramingTrial> trials) {
        int lead = trials.stream().mapToInt(FramingTrial::rank).reduce(2, Math::max);
        return trials.stream().filter(trial -> trial.rank() == lead).toList();
    }

    /** Lengths only let threads work ahead: each chunk is still decoded to its own end. */
    private Framing withLengthField(FramingTrial trial) {
        Framing framing = prefixSlots.takenInto(trial);
        if (framing.prefix() < Integer.BYTES
                || framing.start() < 0
                || framing.codec().hasBlocks()) {
            return framing;
        }
        long end = trial.firstChunkEnd() >= 0 && framing.equals(trial.framing())
                ? trial.firstChunkEnd()
                : firstChunkEnd(framing);
        byte[] prefix = framing.payload(piece, format).copy(framing.start(), framing.prefix());
        for (int offset = 0; offset <= prefix.length - Integer.BYTES; offset++) {
            for (int variant = 0; variant < 4; variant++) {
                var field = new Framing.LengthField(offset, variant % 2 == 0, variant < 2 ? 0 : prefix.length);
                if (field.read(prefix, 0) == end - framing.start() - prefix.length) {
                    return framing.with(field);
                }
            }
        }
        return framing;
    }

    private long firstChunkEnd(Framing framing) {
        byte[] plain = new byte[BlockFormat.LARGEST];
        try (ChunkReader reader = new ChunkReader(framing.payload(piece, format), framing)) {
            reader.start(reader.firstUnit(framing.start()));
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
