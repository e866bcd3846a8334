package io.github.unrman.redo.sort;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;

/** Sorts more entries than the heap holds. Each thread adds through a {@link RunBuffer} of its own. */
public final class Sorter implements AutoCloseable {
    private static final int WRITTEN_AT_ONCE = 1 << 15;

    /** The first entry of a run that has not been merged. */
    private static final class Head implements Comparable<Head> {
        final SortedEntries run;
        long place = -1;
        long key;
        long order;
        long value;

        Head(SortedEntries run) {
            this.run = run;
        }

        boolean advance() {
            if (++place == run.size()) {
                return false;
            }
            key = run.key(place);
            order = run.order(place);
            value = run.value(place);
            return true;
        }

        @Override
        public int compareTo(Head other) {
            if (key != other.key) {
                return Long.compare(key, other.key);
            }
            return order != other.order ? Long.compare(order, other.order) : Long.compare(value, other.value);
        }
    }

    private final ScratchFile file = ScratchFile.mappable();
    private final List<SortedEntries> runs = Collections.synchronizedList(new ArrayList<>());

    public RunBuffer newBuffer() {
        return new RunBuffer(this);
    }

    /** All that the buffers have flushed. */
    public SortedEntries sorted() {
        if (runs.size() == 1) {
            return runs.get(0);
        }
        long size = runs.stream().mapToLong(SortedEntries::size).sum();
        long start = file.reserve(size * SortedEntries.BYTES);
        PriorityQueue<Head> heads = new PriorityQueue<>();
        runs.stream().map(Head::new).filter(Head::advance).forEach(heads::add);
        ByteBuffer merged = allocate();
        long written = start;
        for (Head head = heads.poll(); head != null; ) {
            merged.putLong(head.key).putLong(head.order).putLong(head.value);
            // Runs mostly hold different keys, so the same one tends to go on.
            if (!head.advance()) {
                head = heads.poll();
            } else if (!heads.isEmpty() && head.compareTo(heads.element()) > 0) {
                heads.add(head);
                head = heads.poll();
            }
            if (head == null || !merged.hasRemaining()) {
                file.write(written, merged.flip());
                written += merged.limit();
                merged.clear();
            }
        }
        return new SortedEntries(file, start, size);
    }

    @Override
    public void close() {
        file.close();
    }

    void addRun(long[] sorted, int length) {
        long start = file.reserve((long) length * Long.BYTES);
        ByteBuffer bytes = allocate();
        for (int done = 0; done < length; done += bytes.limit() / Long.BYTES) {
            int count = Math.min(length - done, WRITTEN_AT_ONCE * SortedEntries.WIDTH);
            bytes.clear().asLongBuffer().put(sorted, done, count);
            file.write(start + (long) done * Long.BYTES, bytes.limit(count * Long.BYTES));
        }
        runs.add(new SortedEntries(file, start, length / SortedEntries.WIDTH));
    }

    private static ByteBuffer allocate() {
        return ByteBuffer.allocate(WRITTEN_AT_ONCE * SortedEntries.BYTES).order(ByteOrder.nativeOrder());
    }
}
