package io.github.unrman.rman.index;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.ReadAhead;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.EmptyStream;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.io.SourceBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Builds the index of a piece, in one pass on all threads. The result does not depend on their number. */
public final class Indexer {
    private static final int READ_BYTES = 256 << 10;
    private static final int PORTION_BYTES = 4 << 20;

    /** Of a plain piece, so few bytes are taken at a time that they are checked in the processor's nearest cache. */
    private static final int STEP_BYTES = 8 << 10;

    private record Portion(List<BlockSeries> blocks, int bytes) {}

    private final StoredFile file;
    private final int threads;
    private final ProgressMeter meter;
    private final Pool<byte[]> buffers = new Pool<>(() -> new byte[READ_BYTES]);

    /** The listener takes counts of stored bytes as they are done. */
    public Indexer(StoredFile file, int threads, LongConsumer progress) {
        this.file = file;
        this.threads = threads;
        meter = new ProgressMeter(progress, file.source().size());
    }

    /** Reports what is left of the file as done. */
    public void finish() {
        meter.finish();
    }

    /** A datafile or log is its own index. Only a wrapper has to be read through, for its length and its checksum. */
    public PieceIndex measure() {
        long length = file.source().size();
        if (file.wrapper() != null) {
            long limit = file.head().kind() == FileStart.Kind.DATAFILE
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

    /** Reads a piece under a framing, or with none as plain blocks. */
    public PieceIndex indexAs(@Nullable Framing framing) {
        Envelope envelope = new Envelope(file.format(), framing);
        int size = file.format().size();
        LaneSorter sorter = new LaneSorter(envelope, 1 - file.head().slot());
        long length = sortPlain(sorter, framing == null ? Long.MAX_VALUE : framing.firstSlot() * size);
        String flaw = sorter.limitReached(file.wrapper() != null);
        List<RestartPoint> stretches = new ArrayList<>();
        if (framing != null && flaw == null) {
            long lost = LostStart.find(file, framing);
            if (lost >= 0) {
                sorter.damaged(DamagedSlots.unknown(lost, framing.firstSlot() - 1));
            }
            boolean mayLackPlainBlocks = sorter.hasLanes() && LostStart.isShort(file);
            flaw = new StreamIndexer(file, framing, sorter, threads, meter).run(stretches);
            flaw = flaw == null && mayLackPlainBlocks ? "it is shorter than its block 0 says" : flaw;
        } else if (flaw == null
                && (length % size != 0 || length / size < file.head().declaredSlots())) {
            flaw = "it is cut short after " + length / size + " blocks";
        }
        String wrapperDefect = file.bytes().defect();
        return sorter.finish(stretches, wrapperDefect != null ? wrapperDefect : flaw);
    }

    /** Sorts the blocks up to a position or the end, and returns where it stopped. */
    private long sortPlain(LaneSorter sorter, long limit) {
        boolean wrapped = file.wrapper() != null;
        long end = wrapped ? limit : Math.min(limit, file.source().size());
        long emptyStream = limit == Long.MAX_VALUE ? EmptyStream.slot(file) : -1;
        int portions = (int) Math.min(Integer.MAX_VALUE, (end - 1) / PORTION_BYTES + 1);
        OrderedWork<Portion> work = new OrderedWork<>(portions, 4L * threads, portion -> 1);
        OrderedWork.Worker<Portion> reader = (task, outlet) -> {
            long start = (long) task * PORTION_BYTES;
            outlet.put(read(start, (int) Math.min(PORTION_BYTES, end - start), emptyStream));
        };
        long[] done = {0};
        work.run(wrapped ? 1 : threads, () -> reader, portion -> {
            portion.blocks.forEach(sorter::add);
            done[0] += portion.bytes;
            meter.reach(done[0]);
            if (portion.bytes < PORTION_BYTES || sorter.limitReached(wrapped) != null) {
                work.stop();
            }
        });
        return done[0];
    }

    private Portion read(long start, int length, long emptyStream) {
        if (file.wrapper() != null) {
            return read(file.bytes(), READ_BYTES, start, length, emptyStream);
        }
        try (ReadAhead ahead = new ReadAhead(file.source()).upTo(start + length)) {
            return read(
                    new SourceBytes(ahead), Math.max(STEP_BYTES, file.format().size()), start, length, emptyStream);
        }
    }

    private Portion read(Bytes bytes, int step, long start, int length, long emptyStream) {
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
        return new Portion(blocks.finish(), done);
    }
}
