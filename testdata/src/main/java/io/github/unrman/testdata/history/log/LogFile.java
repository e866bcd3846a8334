package io.github.unrman.testdata.history.log;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.cache.RedoRecord;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.storage.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** One log while it is written: batches of records, each from the start of a block. */
final class LogFile implements AutoCloseable {
    static final int BLOCK_BYTES = 512;
    static final int FORMAT = 0x22;

    private static final int BLOCK_HEADER_BYTES = 16;
    private static final int FIRST_RECORD = 12;
    private static final int CHECKSUM = 14;
    private static final int RECORD_HEADER_BYTES = 24;
    private static final int BATCH_HEADER_BYTES = 68;
    private static final int HAS_CHANGES = 0x01;
    private static final int STARTS_BATCH = 0x04;

    private final LogHeader header;
    private final boolean checksums;
    private final Dialect dialect;
    private final FileChannel channel;
    private Bytes batch;
    private int position;
    private int blocks = 2;

    LogFile(LogHeader header, boolean checksums) throws IOException {
        this.checksums = checksums;
        this.header = header;
        dialect = header.dialect();
        batch = dialect.field(0);
        channel = FileChannel.open(header.log().path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    /** {@code start} has the lowest SCN of the records, which may be in any order. */
    void write(List<RedoRecord> records, Moment start) throws IOException {
        int most = 2 * BLOCK_BYTES
                + records.stream()
                        .mapToInt(r -> (r.changes().length + 2 * RECORD_HEADER_BYTES) * 17 / 16)
                        .sum();
        batch = batch.length() < most ? dialect.field(2 * most) : batch.zero(0, most);
        position = 0;
        long highest = start.scn();
        for (RedoRecord record : records) {
            add(record);
            highest = Math.max(highest, record.scn());
        }
        int count = (position + BLOCK_BYTES - 1) / BLOCK_BYTES;
        int first = BLOCK_HEADER_BYTES;
        batch.u16(first + 26, 1)
                .u32(first + 28, count, count)
                .u8(first + 36, 0x0A)
                .plainScn(first + 40, start.scn());
        batch.plainScn(first + 56, highest + 1).u32(first + 64, start.stamp());
        for (int i = 0; i < count; i++) {
            seal(batch, i * BLOCK_BYTES, blocks + i);
        }
        write(batch, blocks, count);
        blocks += count;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Bytes zero = header.blockZero(blocks);
            write(zero.u16(16, checksum(zero, 0)), 0, 1);
            Bytes one = header.blockOne(blocks);
            seal(one, 0, 1);
            write(one, 1, 1);
        }
    }

    private void add(RedoRecord record) {
        boolean first = position == 0;
        int left = -position & (BLOCK_BYTES - 1);
        if (left < RECORD_HEADER_BYTES) {
            position += left + BLOCK_HEADER_BYTES;
        }
        int block = position & -BLOCK_BYTES;
        if (batch.u16(block + FIRST_RECORD) == 0) {
            batch.u16(block + FIRST_RECORD, position - block);
        }
        byte[] changes = record.changes();
        int headerBytes = first ? BATCH_HEADER_BYTES : RECORD_HEADER_BYTES;
        batch.u32(position, headerBytes + changes.length).u8(position + 4, HAS_CHANGES | (first ? STARTS_BATCH : 0));
        batch.u8(position + 5, block >>> 9).u16(position + 6, (int) (record.scn() >>> 32));
        batch.u32(position + 8, (int) record.scn()).u16(position + 12, record.subScn());
        batch.u32(position + 16, record.containerUid());
        position += headerBytes;
        for (int done = 0; done < changes.length; ) {
            position += position % BLOCK_BYTES == 0 ? BLOCK_HEADER_BYTES : 0;
            int part = Math.min(changes.length - done, BLOCK_BYTES - position % BLOCK_BYTES);
            System.arraycopy(changes, done, batch.array(), position, part);
            position += part;
            done += part;
        }
    }

    private void seal(Bytes bytes, int at, int number) {
        bytes.u8(at, 1).u8(at + 1, FORMAT).u32(at + 4, number, header.log().sequence());
        bytes.u16(at + FIRST_RECORD, bytes.u16(at + FIRST_RECORD) | 0x8000)
                .u16(at + CHECKSUM, checksums ? checksum(bytes, at) : 0);
    }

    private static int checksum(Bytes bytes, int start) {
        return BlockFormat.xorOfWords(bytes.buffer(), start, start + BLOCK_BYTES);
    }

    private void write(Bytes bytes, int firstBlock, int count) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes.array(), 0, count * BLOCK_BYTES);
        while (buffer.hasRemaining()) {
            channel.write(buffer, (long) firstBlock * BLOCK_BYTES + buffer.position());
        }
    }
}
