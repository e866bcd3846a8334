package io.github.unrman.redo.log;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.redo.sort.RunBuffer;
import io.github.unrman.redo.sort.ScratchFile;
import io.github.unrman.redo.sort.SortedEntries;
import io.github.unrman.redo.sort.Sorter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some logs, ready to be read in any order. A position names one record among them all. */
public final class OpenLogs implements AutoCloseable {
    private static final int OFFSET_BITS = 42;
    private static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

    /** For more objects than this, nearly every zone seems to hold one. */
    private static final int MAX_SIGNATURES = 64;

    private final ScratchFile copies;
    private final List<RedoLog> logs;
    private final ObjectZones[] zones;
    private final int threads;

    public OpenLogs(List<RedoLog> chosen, int threads) {
        this.threads = threads;
        ScratchFile file = new ScratchFile();
        copies = file;
        try {
            logs = OrderedWork.map(chosen, threads, log -> log.compressed() ? LogCopy.of(log, file) : log);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        long bytes = logs.stream().mapToLong(RedoLog::storedBytes).sum();
        zones = logs.stream()
                .map(log -> new ObjectZones(log.storedBytes(), bytes))
                .toArray(ObjectZones[]::new);
    }

    /**
     * Reads every record, several logs at a time, and sorts what the visitors make of them.
     *
     * @param visitors makes one for each log. It is given positions, in place of offsets
     */
    public SortedEntries index(Sorter sorter, Function<RunBuffer, RecordReader.Visitor> visitors) {
        return read(null, sorter, visitors);
    }

    /** From a visitor of {@link #index}: says that its record changes a data object. */
    public void note(long position, int dataObjectId) {
        zones[(int) (position >>> OFFSET_BITS)].add(position & OFFSET_MASK, ObjectZones.signature(dataObjectId));
    }

    /** The same, for a record that may change any. */
    public void noteAny(long position) {
        zones[(int) (position >>> OFFSET_BITS)].add(position & OFFSET_MASK, ObjectZones.ANY);
    }

    /**
     * As {@link #index}, over the records that were noted for some data objects, and their neighbours.
     *
     * @param dataObjectIds null for all
     */
    public SortedEntries indexAgain(
            int @Nullable [] dataObjectIds, Sorter sorter, Function<RunBuffer, RecordReader.Visitor> visitors) {
        long[] wanted = dataObjectIds == null || dataObjectIds.length > MAX_SIGNATURES
                ? new long[] {0}
                : Arrays.stream(dataObjectIds).mapToLong(ObjectZones::signature).toArray();
        return read(wanted, sorter, visitors);
    }

    /** The record at a position, before its first change. */
    public RedoRecord record(long position) {
        return RecordReader.at(logOf(position), position & OFFSET_MASK);
    }

    public List<RedoLog> all() {
        return logs;
    }

    public RedoLog logOf(long position) {
        return logs.get((int) (position >>> OFFSET_BITS));
    }

    @Override
    public void close() {
        copies.close();
    }

    private SortedEntries read(
            long @Nullable [] wanted, Sorter sorter, Function<RunBuffer, RecordReader.Visitor> visitors) {
        OrderedWork.map(IntStream.range(0, logs.size()).boxed().toList(), threads, number -> {
            RunBuffer buffer = sorter.newBuffer();
            try (LogPass pass = new LogPass(logs.get(number), (long) number << OFFSET_BITS, visitors.apply(buffer))) {
                if (wanted == null) {
                    pass.stretch(0, Long.MAX_VALUE);
                } else {
                    zones[number].forEachStretch(wanted, pass);
                }
            }
            buffer.flush();
            return number;
        });
        return sorter.sorted();
    }
}
