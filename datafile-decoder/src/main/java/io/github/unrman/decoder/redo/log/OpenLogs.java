package io.github.unrman.decoder.redo.log;

import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.decoder.redo.sort.Entries;
import io.github.unrman.decoder.redo.sort.RunBuffer;
import io.github.unrman.decoder.redo.sort.ScratchFile;
import io.github.unrman.decoder.redo.sort.Sorter;
import io.github.unrman.model.Parallel;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Some logs, ready to be read in any order. A position names one record among them all. */
public final class OpenLogs implements AutoCloseable {
    private static final int OFFSET_BITS = 42;

    private final ScratchFile copies;
    private final List<ArchivedLog> logs;
    private final int threads;

    public OpenLogs(List<ArchivedLog> chosen, int threads) {
        this.threads = threads;
        ScratchFile file = new ScratchFile();
        copies = file;
        try {
            logs = Parallel.map(chosen, threads, log -> log.compressed() ? LogCopy.of(log, file) : log);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /**
     * Reads every record, several logs at a time, and sorts what the visitors make of them.
     *
     * @param visitors makes one for each log. It is given positions, in place of offsets
     */
    public Entries index(Sorter sorter, Function<RunBuffer, RecordReader.Visitor> visitors) {
        Parallel.map(IntStream.range(0, logs.size()).boxed().toList(), threads, number -> {
            RunBuffer buffer = sorter.newBuffer();
            RecordReader.Visitor visitor = visitors.apply(buffer);
            long start = (long) number << OFFSET_BITS;
            RecordReader.pass(logs.get(number), (record, offset) -> visitor.record(record, start | offset));
            buffer.flush();
            return number;
        });
        return sorter.sorted();
    }

    /** The record at a position, before its first change. */
    public RedoRecord record(long position) {
        return RecordReader.at(logOf(position), position & ((1L << OFFSET_BITS) - 1));
    }

    public ArchivedLog logOf(long position) {
        return logs.get((int) (position >>> OFFSET_BITS));
    }

    @Override
    public void close() {
        copies.close();
    }
}
