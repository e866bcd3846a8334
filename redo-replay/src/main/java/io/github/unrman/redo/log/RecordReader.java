package io.github.unrman.redo.log;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.redo.LogBlock;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.model.Refusal;
import java.util.Optional;

/**
 * Reads the records of one log, on one thread. A record is named by its offset among the log's record bytes, which
 * leave out the blocks' headers.
 */
public final class RecordReader {
    private static final int LOOKUP_BYTES = 1536;

    /** Far above the largest that Oracle writes, which holds a few block images. */
    private static final int MAX_RECORD_BYTES = 16 << 20;

    /** Takes the records of a pass, each valid only during the call. */
    public interface Visitor {
        void record(RedoRecord record, long offset);
    }

    private final RedoLog log;
    private final int payload;
    private final long end;
    private final int step;
    private final RedoRecord record;
    private byte[] blocks = {};

    /** The payloads of whole blocks, end to end. */
    private Block window;

    private long windowStart;

    /** The offset in the window of the next record, or of the unused end of a block. */
    private int next;

    RecordReader(RedoLog log, int step) {
        this.log = log;
        this.step = step;
        LogHeader header = log.header();
        payload = header.blockSize() - LogBlock.HEADER_SIZE;
        end = (header.blocks() - LogBlock.FIRST_WITH_RECORDS) * payload;
        record = new RedoRecord(header);
        window = Block.of(new byte[0], header.bigEndian());
    }

    /** Visits every record, in the order stored. */
    public static void pass(RedoLog log, Visitor visitor) {
        try (LogPass pass = new LogPass(log, 0, visitor)) {
            pass.stretch(0, Long.MAX_VALUE);
        }
    }

    /** What is wrong with any block, record or change of a log. */
    static Optional<Refusal> check(RedoLog log) {
        try {
            pass(log, (record, offset) -> {
                while (record.next()) {
                    // Moving to a change checks its lengths.
                }
            });
            return Optional.empty();
        } catch (Refusal e) {
            return Optional.of(e);
        }
    }

    /** A record that a pass has met, with bytes of its own. */
    static RedoRecord at(RedoLog log, long offset) {
        RecordReader reader = new RecordReader(log, LOOKUP_BYTES);
        reader.seek(offset);
        reader.extend(0);
        int length = reader.record.lengthAt(reader.window, reader.next);
        reader.extendTo(length);
        return reader.record.open(reader.window, reader.next, length);
    }

    /** The byte of the log's file after the block that holds an offset. */
    long placeOf(long offset) {
        return (Math.min(offset, end) / payload + LogBlock.FIRST_WITH_RECORDS + 1)
                * log.header().blockSize();
    }

    /** Visits the records that start from one offset, which is 0 or a record's, to before another. */
    void visit(long first, long limit, long base, Visitor visitor) {
        long stop = Math.min(limit, end);
        seek(first);
        try {
            for (int length = 0; windowStart + next < stop; ) {
                extendTo(length);
                length = visitWindow((int) Math.min(window.size(), stop - windowStart), base + windowStart, visitor);
            }
        } catch (MalformedBlock e) {
            throw log.refusal("a record in block " + ((windowStart + next) / payload + LogBlock.FIRST_WITH_RECORDS)
                    + " cannot be read: " + e.getMessage());
        }
    }

    /** The hot loop. Returns the length of a record that the window holds only in part, or else 0. */
    private int visitWindow(int stop, long base, Visitor visitor) {
        Block bytes = window;
        int blockEnd = payload;
        while (next < stop) {
            while (blockEnd <= next) {
                blockEnd += payload;
            }
            int length = blockEnd - next < RedoRecord.HEADER_SIZE ? 0 : record.lengthAt(bytes, next);
            if (length == 0) {
                next = blockEnd;
            } else if (length < RedoRecord.HEADER_SIZE || length > bytes.size() - next) {
                return length;
            } else {
                visitor.record(record.open(bytes, next, length), base + next);
                next += (length + 3) & ~3;
            }
        }
        return 0;
    }

    private void seek(long offset) {
        next = (int) (offset % payload);
        windowStart = offset - next;
        window = window.slice(0, 0);
    }

    /** Brings the next record into the window. Where its length is given as 0, that is at least its first block. */
    private void extendTo(int length) {
        Expect.that(
                length == 0
                        || (length >= RedoRecord.HEADER_SIZE
                                && length <= Math.min(MAX_RECORD_BYTES, end - windowStart - next)),
                "its length is impossible",
                Integer.toUnsignedLong(length));
        if (next + Math.max(1, length) > window.size()) {
            extend(length);
        }
    }

    /** Drops the blocks before the next record, and reads on. No block is read twice. */
    private void extend(int length) {
        int size = log.header().blockSize();
        long windowEnd = windowStart + window.size();
        long missing = Math.min(end, Math.max(windowStart + next + length, windowEnd + payload)) - windowEnd;
        int count =
                (int) Math.min((end - windowEnd) / payload, Math.max((missing + payload - 1) / payload, step / size));
        blocks = blocks.length < count * size ? new byte[count * size] : blocks;
        log.read(windowEnd / payload + LogBlock.FIRST_WITH_RECORDS, count, blocks);
        int dropped = next - next % payload;
        int kept = window.size() - dropped;
        int filled = kept + count * payload;
        byte[] data = window.data().length < filled ? new byte[filled + 2 * payload] : window.data();
        System.arraycopy(window.data(), dropped, data, 0, kept);
        for (int i = 0; i < count; i++) {
            System.arraycopy(blocks, i * size + LogBlock.HEADER_SIZE, data, kept + i * payload, payload);
        }
        window = new Block(data, 0, filled, window.bigEndian());
        windowStart += dropped;
        next -= dropped;
    }
}
