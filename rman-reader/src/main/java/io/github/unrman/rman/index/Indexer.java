package io.github.unrman.rman.index;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.ReadAhead;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.EmptyStream;
import io.github.unrman.rman.envelope.Entropy;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.FramingSearch;
import io.github.unrman.rman.envelope.Head;
import io.github.unrman.rman.envelope.LostFraming;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.io.SourceBytes;
import io.github.unrman.rman.io.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Builds the index of a piece, in one pass on all threads. The result does not depend on their number. */
public final class Indexer {
    private static final int READ_BYTES = 256 << 10;
    private static final int SEGMENT_BYTES = 4 << 20;

    /** Of a plain piece, so few bytes are taken at a time that they are checked in the processor's nearest cache. */
    private static final int STEP_BYTES = 8 << 10;

    private record Segment(List<Series> blocks, int bytes) {}

    private final Workers workers;
    private final LongConsumer progress;
    private final Pool<byte[]> buffers = new Pool<>(() -> new byte[READ_BYTES]);

    /** The listener takes counts of stored bytes as they are done, from any thread. */
    public Indexer(Workers workers, LongConsumer progress) {
        this.workers = workers;
        this.progress = progress;
    }

    public PieceIndex index(StoredFile file) {
        Meter meter = new Meter(progress, file.source().size());
        PieceIndex index = file.head().kind() == Head.Kind.PIECE || file.head().kind() == Head.Kind.HEADLESS
                ? indexPiece(file, meter)
                : measure(file, meter);
        meter.finish();
        return index;
    }

    /** A datafile or log is its own index. Only a wrapper has to be read through, for its length and its checksum. */
    private PieceIndex measure(StoredFile file, Meter meter) {
        long length = file.source().size();
        if (file.wrapper() != null) {
            long limit = file.head().kind() == Head.Kind.DATAFILE
                    ? (FileHeader.read(file.head().block()).blocks() + 2)
                            * file.format().size()
                    : file.source().size() * Envelope.MAX_LOG_EXPANSION;
            byte[] buffer = buffers.take();
            length = 0;
            for (int count = buffer.length; count == buffer.length && length < limit; length += count) {
                count = file.bytes().read(length, buffer, 0, buffer.length);
                meter.reach(length);
            }
            buffers.give(buffer);
        }
        long slots = length / file.format().size();
        Envelope envelope = new Envelope(file.format(), null);
        return new PieceIndex(
                envelope,
                slots,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                0,
                file.bytes().defect());
    }

    private PieceIndex indexPiece(StoredFile file, Meter meter) {
        FramingSearch.Result found = FramingSearch.find(file, hypothesis -> {});
        PieceIndex index = indexAs(file, found.framing(), meter);
        for (long slot : found.framing() == null ? index.endsOfPlainBlocks() : List.<Long>of()) {
            Framing late =
                    FramingSearch.findFrom(file, Math.max(slot, file.head().slot() + 1), hypothesis -> {});
            if (late != null) {
                return indexAs(file, late, meter);
            }
        }
        if (found.framing() == null && isUnreadable(file, index)) {
            index = index.withFlaw(Envelope.UNREADABLE);
        } else if (found.framing() == null
                && index.flaw() == null
                && found.lastTried() > index.lastUsedSlot()
                && EmptyStream.slot(file) < 0) {
            index = index.withFlaw("its compressed data is damaged or cut short at its start");
        }
        // Damage in the first chunk hides the framing, or leaves several that cannot be told apart.
        boolean hidden = found.framing() == null
                ? index.closings().isEmpty()
                        && (index.flaw() != null || file.head().kind() == Head.Kind.HEADLESS)
                : index.flaw() != null && index.stretches().size() <= 1;
        Framing later = hidden && file.wrapper() == null
                ? LostFraming.find(
                        file,
                        found.framing() == null
                                ? index.lastNamedSlot() + 1
                                : found.framing().firstSlot())
                : null;
        if (later == null) {
            return index;
        }
        PieceIndex resumed = indexAs(file, later, meter);
        return resumed.blockCount() > index.blockCount() ? resumed : index;
    }

    private PieceIndex indexAs(StoredFile file, @Nullable Framing framing, Meter meter) {
        Envelope envelope = new Envelope(file.format(), framing);
        int size = file.format().size();
        LaneSorter sorter = new LaneSorter(envelope, 1 - file.head().slot());
        long length = sortPlain(file, sorter, framing == null ? Long.MAX_VALUE : framing.firstSlot() * size, meter);
        String flaw = sorter.limitReached(file.wrapper() != null);
        List<Stretch> stretches = new ArrayList<>();
        if (framing != null && flaw == null) {
            sorter.forgetZeros();
            flaw = new StreamIndexer(file, framing, sorter, workers, meter).run(stretches);
        } else if (flaw == null
                && (length % size != 0 || length / size < file.head().declaredSlots())) {
            flaw = "it is cut short after " + length / size + " blocks";
        }
        String wrapperDefect = file.bytes().defect();
        return sorter.finish(stretches, wrapperDefect != null ? wrapperDefect : flaw);
    }

    private static boolean isUnreadable(StoredFile file, PieceIndex index) {
        long unexplained = index.otherBlocks();
        for (Damage damage : index.damage()) {
            unexplained += damage.lastSlot() - damage.firstSlot() + 1;
        }
        return index.closings().isEmpty()
                && index.logs().isEmpty()
                && (index.lanes().isEmpty() || !index.damage().isEmpty())
                && unexplained > (index.lanes().isEmpty() ? 0 : index.slots() / 4)
                && Entropy.hasNoise(file.bytes(), file.format(), index.slots());
    }

    /** Sorts the blocks up to a position or the end, and returns where it stopped. */
    private long sortPlain(StoredFile file, LaneSorter sorter, long limit, Meter meter) {
        boolean wrapped = file.wrapper() != null;
        long end = wrapped ? limit : Math.min(limit, file.source().size());
        int ahead = wrapped ? 1 : 4 * workers.threads();
        long done = 0;
        long emptyStream = limit == Long.MAX_VALUE ? EmptyStream.slot(file) : -1;
        try (Workers.Line<Segment> line = workers.line()) {
            for (long next = 0; done < end && sorter.limitReached(wrapped) == null; ) {
                for (; line.size() < ahead && next < end; next += SEGMENT_BYTES) {
                    long start = next;
                    line.add(() -> read(file, start, (int) Math.min(SEGMENT_BYTES, end - start), emptyStream));
                }
                Segment segment = line.take();
                segment.blocks.forEach(sorter::add);
                done += segment.bytes;
                meter.reach(done);
                if (segment.bytes < SEGMENT_BYTES) {
                    break;
                }
            }
        }
        return done;
    }

    private Segment read(StoredFile file, long start, int length, long emptyStream) {
        if (file.wrapper() != null) {
            return read(file, file.bytes(), READ_BYTES, start, length, emptyStream);
        }
        try (ReadAhead ahead = new ReadAhead(file.source()).upTo(start + length)) {
            return read(
                    file,
                    new SourceBytes(ahead),
                    Math.max(STEP_BYTES, file.format().size()),
                    start,
                    length,
                    emptyStream);
        }
    }

    private Segment read(StoredFile file, Bytes bytes, int step, long start, int length, long emptyStream) {
        BlockFormat format = file.format();
        SeriesList blocks = new SeriesList();
        byte[] buffer = buffers.take();
        long slot = start / format.size();
        int done = 0;
        for (int count = step; count == step && done < length; done += count) {
            count = bytes.read(start + done, buffer, 0, Math.min(step, length - done));
            for (int at = 0; at + format.size() <= count; at += format.size(), slot++) {
                boolean envelope = slot < file.head().slot() || slot == emptyStream;
                blocks.add(envelope ? StoredBlock.ENVELOPE : StoredBlock.of(format.at(buffer, at)));
            }
        }
        buffers.give(buffer);
        return new Segment(blocks.finish(), done);
    }
}
