package io.github.unrman.rman.index;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.UnitFinder;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.PagedBytes;
import io.github.unrman.rman.io.Pool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads a piece from anywhere: first its plain slots, and then the units of its stream. It is safe for many threads. */
final class StretchReader {
    private static final int MAX_TRIALS = 100_000;
    private static final int LOCKS = 61;

    /** Up to one block in so many, single reads cost less than the whole stretch. */
    private static final int FEW_IN = 4;

    /** A search reads about so many units in a row. */
    private static final int MOST_AT_ONCE = 4;

    /** The blocks of a stretch, as they are stored. */
    record Blocks(Stretch stretch, byte[] data, List<BlockSeries> series) {}

    private record Stream(Framing framing, Bytes payload, UnitsAhead units, Pool<UnitFinder> finders) {}

    private final StoredFile file;
    private final BlockFormat format;
    private final long plainEnd;
    private final int stretchSlots;
    private final SeekCache cache;
    private final @Nullable Stream stream;
    private final long streamStart;
    private final Object[] locks = new Object[LOCKS];

    /** @param plainEnd the slot after the last plain block that is no padding */
    StretchReader(StoredFile file, @Nullable Framing framing, long plainEnd, Seeking seeking, SeekCache cache) {
        this.file = file;
        this.plainEnd = plainEnd;
        this.cache = cache;
        format = file.format();
        stretchSlots = seeking.stretchBytes() / format.size();
        Arrays.setAll(locks, unused -> new Object());
        stream = framing == null
                ? null
                : open(framing, new PagedBytes(file.bytes(), seeking.stretchBytes(), cache.pages), format);
        streamStart = framing == null ? Stretch.END : positionOf(framing.firstSlot());
    }

    private static Stream open(Framing framing, Bytes stored, BlockFormat format) {
        Bytes payload = framing.payload(stored, format);
        Pool<UnitFinder> finders = new Pool<>(() -> {
            UnitFinder finder = new UnitFinder(payload, format, framing, true);
            finder.confirm((framing.start() + framing.prefix()) * Byte.SIZE);
            return finder;
        });
        UnitFinder first = finders.take();
        finders.give(first);
        return new Stream(framing, payload, new UnitsAhead(payload, framing, first, 1), finders);
    }

    BlockFormat format() {
        return format;
    }

    long plainEnd() {
        return plainEnd;
    }

    boolean isCompressed() {
        return stream != null;
    }

    long start() {
        return file.head().slot() + 1 < plainEnd ? positionOf(file.head().slot() + 1L) : afterPlainBlocks();
    }

    /** A position that no stretch lies beyond. */
    long limit() {
        return stream == null
                ? positionOf(plainEnd)
                : streamStart
                        + (file.source().size() / format.size() - stream.framing.firstSlot() + 1)
                                * stream.framing.perSlot(format)
                                * Byte.SIZE;
    }

    /** The slot at which a stretch starts, or -1 if it is compressed. */
    long slotOf(long position) {
        return position < streamStart ? position / Byte.SIZE / format.size() : -1;
    }

    /** The position and skip of a stretch that starts about at one position and before another, or null. */
    long @Nullable [] find(long from, long before) {
        if (from < positionOf(plainEnd)) {
            long position = Math.max(start(), positionOf(slotOf(from) / stretchSlots * stretchSlots));
            return position < before ? new long[] {position, 0} : null;
        }
        UnitsAhead.Unit unit = stream == null
                ? null
                : firstSoundUnit(stream, Math.max(0, from - streamStart), Math.min(before, limit()) - streamStart);
        return unit == null
                ? null
                : new long[] {streamStart + unit.place(), format.alignment(unit.plain(), unit.length())};
    }

    /**
     * Plain blocks are read into the spare array if they fill it.
     *
     * @throws Unproved unless all its blocks are sound, have checksums and are in order
     */
    Blocks read(long position, int skip, byte @Nullable [] spare) {
        if (stream == null || position < streamStart) {
            long slot = slotOf(position);
            long end = endOfStretch(slot);
            int length = (int) (end - slot) * format.size();
            byte[] data = spare != null && spare.length == length ? spare : new byte[length];
            Unproved.unless(file.bytes().read(slot * format.size(), data, 0, length) == length, "it is cut short");
            return describe(position, 0, end < plainEnd ? positionOf(end) : afterPlainBlocks(), 0, data);
        }
        UnitsAhead.Unit unit = soundUnit(stream, position - streamStart);
        int filled = unit.length() - skip;
        int whole = filled + Math.floorMod(-filled, format.size());
        byte[] data =
                skip == 0 && whole == filled ? unit.plain() : Arrays.copyOfRange(unit.plain(), skip, skip + whole);
        long next = following(stream, unit);
        int nextSkip = 0;
        while (filled < whole) {
            Unproved.unless(next != Stretch.END, "the stream ends within a block");
            unit = soundUnit(stream, next - streamStart);
            int count = Math.min(unit.length(), whole - filled);
            System.arraycopy(unit.plain(), 0, data, filled, count);
            filled += count;
            next = count == unit.length() ? following(stream, unit) : next;
            nextSkip = count == unit.length() ? 0 : count;
        }
        return describe(position, skip, next, nextSkip, data);
    }

    /**
     * Only the wanted blocks of a plain stretch that was seen before, if they are few and all are found; else null.
     *
     * @param lane one of the stretch's
     * @param origin the address of the lane's block 0
     */
    byte @Nullable [] readFew(Stretch stretch, Stretch.Sighting lane, long origin, RoaringBitmap wanted) {
        long count = wanted.rangeCardinality(lane.first() - origin, lane.last() - origin + 1);
        long slot = slotOf(stretch.position());
        if (stream != null || count * FEW_IN > stretchSlots) {
            return null;
        }
        long end = endOfStretch(slot);
        if (stretch.lanes().size() > 1) {
            // Only where no lane has a gap can it be told which slots are this one's.
            long next = slot;
            for (Stretch.Sighting each : stretch.lanes()) {
                slot = each.first() == lane.first() ? next : slot;
                next += each.last() - each.first() + 1;
            }
            if (next != end) {
                return null;
            }
            end = slot + lane.last() - lane.first() + 1;
        }
        byte[] data = new byte[(int) count * format.size()];
        long address = lane.first() - 1;
        for (int at = 0; at < data.length; at += format.size()) {
            address = origin + wanted.nextValue((int) (address + 1 - origin));
            long low = Math.max(slot, end - 1 - (lane.last() - address));
            if (!bisect(address, low, Math.min(end - 1, slot + address - lane.first()), data, at)) {
                return null;
            }
        }
        return data;
    }

    /** Reads the block with an address from between two slots of its lane. False proves nothing. */
    private boolean bisect(long address, long low, long high, byte[] into, int at) {
        while (low <= high) {
            long slot = (low + high) / 2;
            file.bytes().read(slot * format.size(), into, at, format.size());
            StoredBlock block = StoredBlock.of(format.at(into, at));
            if (block.kind() != StoredBlock.Kind.DATA || block.computedChecksum() == StoredBlock.UNCHECKED) {
                return false;
            }
            long ahead = address - LaneTag.address(block.tag(), block.number());
            if (ahead == 0) {
                return true;
            }
            low = ahead > 0 ? slot + 1 : Math.max(low, slot + ahead);
            high = ahead > 0 ? Math.min(high, slot + ahead) : slot - 1;
        }
        return false;
    }

    private long endOfStretch(long slot) {
        return Math.min(plainEnd, (slot / stretchSlots + 1) * stretchSlots);
    }

    private Blocks describe(long position, int skip, long next, int nextSkip, byte[] data) {
        SeriesList series = new SeriesList();
        Map<Long, long[]> lanes = new LinkedHashMap<>();
        List<Long> closed = new ArrayList<>();
        for (int at = 0; at < data.length; at += format.size()) {
            StoredBlock block = StoredBlock.of(format.at(data, at));
            Unproved.unless(block.isSound() && block.kind() != StoredBlock.Kind.REDO, "a slot holds no sound block");
            series.add(block);
            if (block.kind() == StoredBlock.Kind.FILE_HEADER) {
                closed.add(block.tag());
            } else if (block.kind() == StoredBlock.Kind.DATA) {
                // Without a checksum, only a block's place among all the others betrays a wrong address.
                Unproved.unless(block.computedChecksum() != StoredBlock.UNCHECKED, "a block has no checksum");
                long address = LaneTag.address(block.tag(), block.number());
                long[] lane = lanes.putIfAbsent(block.tag(), new long[] {address, address});
                if (lane != null) {
                    Unproved.unless(address > lane[1], "a block is out of order");
                    lane[1] = address;
                }
            }
        }
        List<Stretch.Sighting> sightings = new ArrayList<>();
        for (long[] lane : lanes.values()) {
            sightings.add(new Stretch.Sighting(lane[0], lane[1]));
        }
        Stretch stretch = new Stretch(position, skip, next, nextSkip, List.copyOf(sightings), List.copyOf(closed));
        return new Blocks(stretch, data, series.finish());
    }

    private long afterPlainBlocks() {
        return stream == null ? Stretch.END : streamStart + stream.units.firstUnit(stream.framing.start());
    }

    private long following(Stream of, UnitsAhead.Unit unit) {
        if (unit.chunkEnd() < 0) {
            return streamStart + unit.nextBlock();
        }
        boolean ends = of.framing.endsAt(file, of.payload, unit.chunkEnd())
                && firstSoundUnit(of, unit.chunkEnd() * Byte.SIZE, limit() - streamStart) == null;
        return ends ? Stretch.END : streamStart + of.units.firstUnit(unit.chunkEnd());
    }

    /** The first unit between two places that holds a valid block. */
    private UnitsAhead.@Nullable Unit firstSoundUnit(Stream of, long from, long before) {
        UnitFinder finder = of.finders.take();
        try {
            long place = from - 1;
            for (int trial = 0; (place = finder.search(place, before - place)) >= 0 && place < before; trial++) {
                Unproved.unless(trial < MAX_TRIALS, "no unit decodes");
                UnitsAhead.Unit unit = unit(of, place);
                if (format.alignment(unit.plain(), unit.length()) >= 0) {
                    return unit;
                }
            }
            return null;
        } finally {
            of.finders.give(finder);
        }
    }

    private UnitsAhead.Unit soundUnit(Stream of, long place) {
        UnitsAhead.Unit unit = unit(of, place);
        Unproved.unless(unit.length() > 0, "a unit is damaged, or too long to hold");
        return unit;
    }

    /** A search is one thread's work, so the idle ones decode the next units of a slow codec meanwhile. */
    private UnitsAhead.Unit unit(Stream of, long place) {
        UnitsAhead.Unit unit = cache.units.get(this, place);
        if (unit != null) {
            return unit;
        }
        try {
            boolean alone = cache.decoding.incrementAndGet() == 1;
            int count = alone && of.framing.codec().hasBlocks() ? Math.min(cache.threads, MOST_AT_ONCE) : 1;
            return count == 1
                    ? decode(of, place)
                    : OrderedWork.map(placesFrom(of, place, count), count, each -> decode(of, each))
                            .get(0);
        } finally {
            cache.decoding.decrementAndGet();
        }
    }

    private static List<Long> placesFrom(Stream of, long first, int count) {
        List<Long> places = new ArrayList<>();
        UnitFinder finder = of.finders.take();
        for (long place = first; place >= 0; place = places.size() < count ? finder.following(place) : -1) {
            places.add(place);
        }
        of.finders.give(finder);
        return places;
    }

    private UnitsAhead.Unit decode(Stream of, long place) {
        synchronized (locks[(int) (place % LOCKS)]) {
            UnitsAhead.Unit unit = cache.units.get(this, place);
            if (unit == null) {
                unit = of.units.decodeToKeep(place);
                cache.units.put(this, place, unit, unit.plain().length);
            }
            return unit;
        }
    }

    private long positionOf(long slot) {
        return slot * format.size() * Byte.SIZE;
    }
}
