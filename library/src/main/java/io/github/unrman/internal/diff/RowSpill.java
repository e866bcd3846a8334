package io.github.unrman.internal.diff;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.redo.sort.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot's rows, sorted into buckets by the hash of what pairs them. The first few megabytes stay in memory, and
 * the rest go to a temporary file.
 */
final class RowSpill implements TableSink<RowSpill.Run>, AutoCloseable {
    static final int BUCKETS = 1 << 10;

    private static final int RUN_BYTES = 8 << 20;
    private static final long MEMORY_BYTES = 16 << 20;

    /** Some rows in the order of their buckets, where bucket b starts at {@code starts[b]}. */
    static final class Run {
        private final int[] starts = new int[BUCKETS + 1];
        private byte @Nullable [] bytes;
        private long position;
    }

    private final RowCodec codec;
    private final int[] places;
    private final List<Run> runs = new ArrayList<>();
    private final ScratchFile file = new ScratchFile();
    private final long[] bucketBytes = new long[BUCKETS];
    private long total;
    private Map<String, Long> badValues = Map.of();

    /** {@code places} has the place of each of the codec's columns in the batches. */
    RowSpill(RowCodec codec, int[] places) {
        this.codec = codec;
        this.places = places;
    }

    long bytes(int bucket) {
        return bucketBytes[bucket];
    }

    Map<String, Long> badValues() {
        return badValues;
    }

    /** Gives the rows of some buckets, a run at a time, from any thread. */
    void read(int firstBucket, int endBucket, Consumer<ByteBuffer> rows) {
        for (Run run : runs) {
            int start = run.starts[firstBucket];
            ByteBuffer some = ByteBuffer.allocate(run.starts[endBucket] - start);
            if (run.bytes == null) {
                file.read(run.position + start, some);
            } else {
                some.put(run.bytes, start, some.remaining());
            }
            rows.accept(some.flip());
        }
    }

    @Override
    public boolean canStartOver() {
        return false;
    }

    @Override
    public void begin(TableHeading heading) {
        // The codec has the columns already.
    }

    @Override
    public OutputFormat.Encoder<Run> newEncoder() {
        return new OutputFormat.Encoder<>() {
            private ByteBuffer rows = ByteBuffer.allocate(0);

            @Override
            public void add(ColumnBatch batch) {
                long needed = rows.position() + codec.bound(batch);
                if (needed > rows.capacity()) {
                    rows = ByteBuffer.allocate(Math.toIntExact(Math.max(needed, Math.min(2L * needed, 2L * RUN_BYTES))))
                            .put(rows.flip());
                }
                for (int row = 0; row < batch.rowCount(); row++) {
                    codec.write(batch, places, row, rows);
                }
            }

            @Override
            public long size() {
                return rows.position();
            }

            @Override
            public Run finish() {
                Run run = sort(rows.flip());
                rows.clear();
                return run;
            }
        };
    }

    @Override
    public long partBytes() {
        return RUN_BYTES;
    }

    @Override
    public long size(Run run) {
        return run.starts[BUCKETS];
    }

    @Override
    public void append(Run run, long rows) {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            bucketBytes[bucket] += run.starts[bucket + 1] - run.starts[bucket];
        }
        total += size(run);
        if (total > MEMORY_BYTES) {
            run.position = file.reserve(size(run));
            file.write(run.position, ByteBuffer.wrap(Objects.requireNonNull(run.bytes)));
            run.bytes = null;
        }
        runs.add(run);
    }

    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        badValues = outcome.badValues();
        return outcome;
    }

    @Override
    public void abort() {
        // The rows of a refused attempt are never read, and go when the backup is closed.
    }

    @Override
    public void close() {
        file.close();
    }

    private Run sort(ByteBuffer rows) {
        Run run = new Run();
        CRC32C crc = new CRC32C();
        for (int at = 0; at < rows.limit(); at = RowCodec.end(rows, at)) {
            run.starts[bucket(codec.hash(rows, at, crc)) + 1] += RowCodec.end(rows, at) - at;
        }
        Arrays.parallelPrefix(run.starts, Integer::sum);
        int[] next = run.starts.clone();
        run.bytes = new byte[rows.limit()];
        for (int at = 0; at < rows.limit(); at = RowCodec.end(rows, at)) {
            int bucket = bucket(codec.hash(rows, at, crc));
            rows.get(at, run.bytes, next[bucket], RowCodec.end(rows, at) - at);
            next[bucket] += RowCodec.end(rows, at) - at;
        }
        return run;
    }

    /** The top bits, which leaves the others to the table that pairs a bucket's rows. */
    private static int bucket(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(BUCKETS - 1);
    }
}
