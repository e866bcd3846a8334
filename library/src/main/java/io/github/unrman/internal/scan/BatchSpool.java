package io.github.unrman.internal.scan;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.redo.sort.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue of copies of batches. What its memory cannot hold goes to a temporary file. Closing it empties it. */
public final class BatchSpool implements AutoCloseable {
    private record Stored(long position, int bytes, int rows, boolean spilled) {}

    private final List<Column> columns;
    private final int maxMemoryBytes;
    private final Deque<Stored> queue = new ArrayDeque<>();
    private byte[] memory = {};
    private int used;
    private ScratchFile file = new ScratchFile();
    private ColumnBatch polled;

    public BatchSpool(List<Column> columns, int maxMemoryBytes) {
        this.columns = columns;
        this.maxMemoryBytes = maxMemoryBytes;
        polled = new ColumnBatch(columns, 0);
    }

    /** Bad values are kept as nulls. */
    public void add(ColumnBatch batch) {
        int bytes = Math.toIntExact(BatchBytes.size(batch));
        boolean spills = bytes > maxMemoryBytes - used;
        if (!spills && used + bytes > memory.length) {
            memory = Arrays.copyOf(memory, (int) Math.min(maxMemoryBytes, 2L * (used + bytes)));
        }
        ByteBuffer packed = spills ? ByteBuffer.allocate(bytes) : ByteBuffer.wrap(memory, used, bytes);
        BatchBytes.pack(batch, packed);
        long position = spills ? file.reserve(bytes) : used;
        if (spills) {
            file.write(position, packed.flip());
        } else {
            used += bytes;
        }
        queue.add(new Stored(position, bytes, batch.rowCount(), spills));
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    /** The oldest batch, which is valid until the next call; or null. */
    public @Nullable ColumnBatch poll() {
        Stored next = queue.poll();
        if (next == null) {
            return null;
        }
        ByteBuffer packed = next.spilled()
                ? ByteBuffer.allocate(next.bytes())
                : ByteBuffer.wrap(memory, (int) next.position(), next.bytes());
        if (next.spilled()) {
            file.read(next.position(), packed);
            packed.flip();
        }
        if (polled.capacity() < next.rows()) {
            polled = new ColumnBatch(columns, next.rows());
        }
        BatchBytes.unpack(packed, next.rows(), polled);
        if (queue.isEmpty()) {
            close();
        }
        return polled;
    }

    @Override
    public void close() {
        queue.clear();
        used = 0;
        file.close();
        file = new ScratchFile();
    }
}
