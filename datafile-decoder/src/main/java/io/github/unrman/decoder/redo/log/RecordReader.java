package io.github.unrman.decoder.redo.log;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.redo.LogBlock;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.redo.RedoRecord;

/**
 * Reads the records of one log, on one thread. A record is named by its offset among the log's record bytes, which
 * leave out the blocks' headers.
 */
public final class RecordReader {
    private static final int PASS_BYTES = 256 << 10;
    private static final int LOOKUP_BYTES = 1536;
    /** Far above the largest that Oracle writes, which holds a few block images. */
    private static final int MAX_RECORD_BYTES = 16 << 20;

    /** Takes the records of a pass, each valid only during the call. */
    public interface Visitor {
        void record(RedoRecord record, long offset);
    }

    private final ArchivedLog log;
    private final int payload;
    private final long end;
    private final int readAhead;
    private final RedoRecord record;
    private byte[] blocks = {};
    private Block window;
    private long windowStart;

    private RecordReader(ArchivedLog log, int readAhead) {
        this.log = log;
        this.readAhead = readAhead;
        LogHeader header = log.header();
        payload = header.blockSize() - LogBlock.HEADER_SIZE;
        end = (header.blocks() - LogBlock.FIRST_WITH_RECORDS) * payload;
        record = new RedoRecord(header);
        window = Block.of(new byte[0], header.bigEndian());
    }

    /** Visits every record, in the order stored. */
    public static void pass(ArchivedLog log, Visitor visitor) {
        new RecordReader(log, PASS_BYTES).pass(visitor);
    }

    /** A record that a pass has met, with bytes of its own. */
    static RedoRecord at(ArchivedLog log, long offset) {
        RecordReader reader = new RecordReader(log, LOOKUP_BYTES);
        reader.windowStart = offset - offset % reader.payload;
        return reader.open(offset, reader.lengthAt(offset));
    }

    private void pass(Visitor visitor) {
        long blockEnd = payload;
        for (long offset = 0; offset < end; ) {
            while (blockEnd <= offset) {
                blockEnd += payload;
            }
            try {
                int length = blockEnd - offset < RedoRecord.HEADER_SIZE ? 0 : lengthAt(offset);
                if (length > 0) {
                    visitor.record(open(offset, length), offset);
                }
                offset = length == 0 ? blockEnd : offset + ((length + 3) & ~3);
            } catch (MalformedBlock e) {
                throw log.refusal("a record in block " + (offset / payload + LogBlock.FIRST_WITH_RECORDS)
                        + " cannot be read: " + e.getMessage());
            }
        }
    }

    private int lengthAt(long offset) {
        int at = hold(offset, Integer.BYTES);
        long length = window.u32(at);
        MalformedBlock.require(
                length == 0 || (length >= RedoRecord.HEADER_SIZE && length <= Math.min(MAX_RECORD_BYTES, end - offset)),
                "its length is impossible",
                length);
        return (int) length;
    }

    private RedoRecord open(long offset, int length) {
        int at = hold(offset, length);
        return record.open(window, at);
    }

    /** Brings some bytes into the window, and tells where they start. No block is read twice. */
    private int hold(long offset, int length) {
        long windowEnd = windowStart + window.size();
        if (offset + length > windowEnd) {
            int size = log.header().blockSize();
            long wanted = Math.min(end, Math.max(offset + length, windowEnd + readAhead)) - windowEnd;
            int count = (int) ((wanted + payload - 1) / payload);
            blocks = blocks.length < count * size ? new byte[count * size] : blocks;
            log.read(windowEnd / payload + LogBlock.FIRST_WITH_RECORDS, count, blocks);

            int kept = (int) Math.max(0, windowEnd - offset);
            int filled = kept + count * payload;
            byte[] data = window.data().length < filled ? new byte[filled + payload] : window.data();
            System.arraycopy(window.data(), window.size() - kept, data, 0, kept);
            for (int i = 0; i < count; i++) {
                System.arraycopy(blocks, i * size + LogBlock.HEADER_SIZE, data, kept + i * payload, payload);
            }
            window = new Block(data, 0, filled, window.bigEndian());
            windowStart = windowEnd - kept;
        }
        return (int) (offset - windowStart);
    }
}
