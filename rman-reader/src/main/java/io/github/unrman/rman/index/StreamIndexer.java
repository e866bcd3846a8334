package io.github.unrman.rman.index;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.ChunkReader;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.UnitFinder;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.DecodedBytes;
import io.github.unrman.rman.io.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Indexes the compressed part of a piece, and picks it up again after damage where the codec allows. */
final class StreamIndexer {
    private static final int RESTART_SPACING = 256 << 10;
    private static final long MAX_FRUITLESS_BYTES = 256 << 20;
    private static final int TRIAL_COST_BYTES = 2048;
    private static final int PAGES_AHEAD = 32;

    private record Page(byte[] bytes, int length, long storedEnd) {}

    private final StoredFile file;
    private final BlockFormat format;
    private final Framing framing;
    private final LaneSorter sorter;
    private final Bytes payload;
    private final BlockCutter cutter;
    private final UnitFinder finder;
    private final int threads;
    private final ProgressMeter meter;
    private final List<RestartPoint> stretches = new ArrayList<>();
    private final FileStarts starts = new FileStarts();
    private final Pool<byte[]> pages = new Pool<>(() -> new byte[DecodedBytes.PAGE_BYTES]);
    private final PieceSpooler spooler;
    private long start;
    private long place;
    /** The bytes of the unit at that place that precede its first whole block. */
    private int skip;

    private boolean finished;
    private @Nullable String flaw;
    private long plain;
    private long lastChunkEnd = -1;
    private long fruitless;
    private String trouble = "";

    StreamIndexer(StoredFile file, Framing framing, LaneSorter sorter, int threads, ProgressMeter meter) {
        this.meter = meter;
        this.file = file;
        this.framing = framing;
        this.sorter = sorter;
        this.threads = threads;
        format = file.format();
        payload = framing.payload(file.bytes(), format);
        cutter = new BlockCutter(format, sorter);
        spooler = new PieceSpooler(file, framing);
        finder = new UnitFinder(payload, format, framing, false);
    }

    /** Adds the restart points to a list, and returns why the stream could not be read to its end, or null. */
    @Nullable
    String run(List<RestartPoint> restarts) {
        try (ChunkReader reader = new ChunkReader(payload, framing);
                UnitsAhead ahead = new UnitsAhead(payload, framing, finder, threads)) {
            start = ahead.firstUnit(framing.start());
            place = start;
            while (!finished) {
                ahead.decodeFrom(place, unit -> {
                    if (unit.place() == place) {
                        step(unit.length() < 0 ? null : unit, reader, ahead);
                    }
                    ahead.recycle(unit);
                    return !finished && unit.place() < place;
                });
            }
            restarts.addAll(stretches);
            if (flaw == null && stretches.size() == 1 && stretches.get(0).start() == 0 && plain == starts.length()) {
                starts.keepIn(file.cache(), framing);
            }
            if (flaw == null) {
                spooler.keep(plain);
            }
            return flaw;
        }
    }

    /** Takes the unit at the current place, and moves on to the next that is sound. */
    private void step(UnitsAhead.@Nullable Unit unit, ChunkReader reader, UnitsAhead ahead) {
        boolean mayEnd = lastChunkEnd >= 0 && cutter.isBetweenBlocks() && framing.endsAt(file, payload, lastChunkEnd);
        long next = consume(unit, reader, ahead);
        String limit = sorter.limitReached(true);
        skip = 0;
        if (limit != null || next == Long.MIN_VALUE) {
            finish(limit != null ? limit : trouble);
        } else if (next >= 0) {
            place = next;
        } else if (resume(ahead)) {
            sorter.add(BlockSeries.of(StoredBlock.LOST));
            sorter.add(BlockSeries.of(StoredBlock.LOST));
            plain = sorted() - skip;
            spooler.abandon();
        } else {
            finish(mayEnd ? null : "its compressed data is damaged or cut short (" + trouble + ")");
        }
        report(place / Byte.SIZE);
    }

    private void finish(@Nullable String reason) {
        finished = true;
        flaw = reason;
    }

    /** Feeds one unit to the sorter. Returns the next one's place, -1 if this one failed, or the least long to give up. */
    private long consume(UnitsAhead.@Nullable Unit unit, ChunkReader reader, UnitsAhead ahead) {
        boolean cutOff = false;
        if (unit != null) {
            cutter.write(unit.plain(), skip, unit.length());
            spooler.write(unit.plain(), skip, unit.length(), false);
        }
        try {
            long length = unit != null ? unit.length() : stream(reader);
            if (length >= 0 && (hasOwnChecksum() || !cutter.hasSuspect())) {
                cutter.acceptUnit();
                finder.confirm(place);
                PieceIndex.append(stretches, new RestartPoint(place, plain, plain + length), RESTART_SPACING);
                plain += length;
                lastChunkEnd = unit != null ? unit.chunkEnd() : reader.chunkEnd();
                long nextBlock = unit != null ? unit.nextBlock() : reader.nextBlock();
                return lastChunkEnd < 0 ? nextBlock : ahead.firstUnit(lastChunkEnd);
            }
            trouble = "it does not expand to valid blocks";
        } catch (MalformedStream e) {
            trouble = String.valueOf(e.getMessage());
            cutOff = e.truncated();
        }
        boolean tainted = cutter.overflowed() && !cutOff;
        cutter.abandonUnit(cutOff);
        if (sorted() > plain) {
            PieceIndex.append(stretches, new RestartPoint(place, plain, sorted()), RESTART_SPACING);
        }
        lastChunkEnd = -1;
        trouble = tainted ? "its compressed data is damaged (" + trouble + ")" : trouble;
        return tainted ? Long.MIN_VALUE : -1;
    }

    /**
     * Decodes a unit of any length on one thread, and checks it on this one. Returns its length, or -1 if the sorter will
     * take no more.
     */
    private long stream(ChunkReader reader) {
        boolean first = place == start;
        AtomicLong length = new AtomicLong();
        // A lone task would run on this thread, so there is an empty second one.
        OrderedWork<Page> work = new OrderedWork<>(2, PAGES_AHEAD, page -> 1);
        OrderedWork.Worker<Page> decoder = (task, outlet) -> {
            if (task == 0) {
                decode(reader, outlet, () -> length.get() < 0);
            }
        };
        work.run(threads, () -> decoder, page -> {
            cutter.write(page.bytes, 0, page.length);
            spooler.write(page.bytes, 0, page.length, true);
            if (first) {
                starts.add(page.bytes, page.length, cutter.fileHeaders());
            }
            pages.give(page.bytes);
            report(page.storedEnd);
            length.addAndGet(page.length);
            if (sorter.limitReached(true) != null) {
                length.set(-1);
                work.stop();
            }
        });
        return length.get();
    }

    /** What was decoded before a failure is given too. */
    private void decode(ChunkReader reader, OrderedWork.Outlet<Page> outlet, BooleanSupplier enough) {
        reader.start(place);
        for (int count = 0; count >= 0 && !enough.getAsBoolean(); ) {
            byte[] page = pages.take();
            int filled = 0;
            try {
                while (filled < page.length && (count = reader.read(page, filled, page.length - filled)) >= 0) {
                    filled += count;
                }
            } finally {
                if (filled > 0) {
                    outlet.put(new Page(page, filled, reader.position()));
                }
            }
        }
    }

    /** Moves to the first later unit that holds a valid block, if there is one. */
    private boolean resume(UnitsAhead ahead) {
        while (fruitless < MAX_FRUITLESS_BYTES && (place = finder.search(place, Long.MAX_VALUE)) >= 0) {
            UnitsAhead.Unit unit = ahead.decode(place);
            skip = format.alignment(unit.plain(), unit.length());
            ahead.recycle(unit);
            if (skip >= 0) {
                return true;
            }
            fruitless += Math.abs(unit.length()) + TRIAL_COST_BYTES;
        }
        return false;
    }

    private void report(long payloadPosition) {
        meter.reach(framing.firstSlot() * format.size() + payloadPosition);
    }

    private boolean hasOwnChecksum() {
        return framing.codec() == Codec.ZLIB || framing.codec() == Codec.BZIP2;
    }

    /** The stream's plain position after the blocks that the sorter has. */
    private long sorted() {
        return (sorter.slots() - framing.firstSlot()) * format.size();
    }
}
